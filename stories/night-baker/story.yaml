# yaml-language-server: $schema=../../loom_pipeline/story/story.schema.json
#
# A year and a half of a small bakery, told so that memory systems stumble: values are corrected,
# forgotten, disputed, set by rules and left to lapse. Every key is described in docs/bible.md.

persona:
  name: Noor Haddad
  summary: >-
    A 34-year-old former pharmacy technician in Bristol who bakes bread at night and sells it to cafés.
    She writes between batches, in short bursts, and trusts scales more than she trusts people.
  pronouns: she/her
startDate: "2024-09-02"
timezone: Europe/London
licence: CC0-1.0
turnSpread: 0.3
settings:
  turns: 16
  maxEvents: 1

people:
  - {name: Gethin Prosser, summary: A retired butcher who lets out workshops, aliases: [Gethin], pronouns: he/him}
  - {name: Ottilie Marsh, summary: A brisk woman who owns several old warehouses, aliases: [Ottilie], pronouns: she/her}
  - {name: Bashir Rahimi, summary: A quiet man who is good with figures, aliases: [Bashir], pronouns: he/him}
  - {name: Samira, summary: Noor's older sister, aliases: [Mira], pronouns: she/her}

topics:
  - keeping a sourdough starter steady
  - pricing loaves for cafés
  - sleeping in the daytime
  - food hygiene paperwork
  - looking after an ageing parent

events:
  - id: rent-kitchen
    dayOffset: 0
    title: Noor rents a kitchen of her own
    detail: It still smells of the last tenant's pickles, and she cannot stop grinning.
    label: the day Noor first rented a kitchen
    photo: an empty tiled room with one steel table
    facts:
      - key: kitchen
        about: the street where Noor's kitchen is
        value: Tanpit Lane
        question: Which street is Noor's kitchen on?
      - key: landlord
        about: Noor's landlord
        value: Gethin Prosser
        aliases: [Gethin]
        question: Who is Noor's landlord?
      - key: parking
        about: Noor's parking space
        value: bay 14
        dependsOn: kitchen
        question: Where does Noor park?

  - id: first-order
    dayOffset: 19
    title: Noor wins her first standing order from a café
    detail: The owner eats half a loaf standing up, and only then asks the price.
    causedBy: [rent-kitchen]
    label: Noor's first standing order
    facts:
      - key: mill
        about: the mill that supplies Noor's flour
        value: Stoate Mill
        question: Which mill does Noor get her flour from?
      - key: tins
        about: Noor's spending on bread tins
        kind: amount
        value: 84 pounds
        question: How much has Noor spent on bread tins in all?
      - key: breads
        about: the breads that Noor sells
        kind: list
        value: caraway rye

  - id: father-in-hospital
    dayOffset: 44
    title: Noor sits with her father in hospital after his fall
    detail: Her sister brings a flask of soup, and the two of them fill in his forms from memory.
    precision: week
    label: the hospital stay of Noor's father
    facts:
      - key: allergy
        about: the medicine that Noor's father is allergic to
        value: penicillin
        question: What is Noor's father allergic to?
      - key: birthplace
        about: the town where Noor's father was born
        value: Zahle
        question: Where was Noor's father born?

  - id: money-trouble
    dayOffset: 71
    title: Noor adds up her debts after the oven breaks down
    detail: She does the sums twice on a flour sack, and likes neither result.
    label: the oven's breakdown
    facts:
      - key: overdraft
        about: the size of Noor's overdraft
        value: 3,870 pounds
        aliases: ["£3,870"]
        question: How large is Noor's overdraft?
      - key: ledger-app
        about: the bookkeeping app that the assistant recommended
        value: Tallybird
        speaker: assistant
        question: Which bookkeeping app did the assistant recommend?

  - id: charging-deal
    dayOffset: 96
    title: Noor talks her landlord into letting her charge the van where it is parked
    detail: The deal is sealed with a loaf, and with a long story about his garden.
    facts:
      - key: charger
        about: the socket where Noor charges her van
        value: the yellow wallbox
        dependsOn: parking
        question: Where does Noor charge her van?
      - key: gethin-village
        about: the village where Gethin lives
        value: Pensford
        question: Which village does Gethin live in?
      - {key: tins, value: 126 pounds}

  - id: read-records
    dayOffset: 128
    title: Noor reads her father's medical records
    detail: She is shaken to find that the family has been repeating a mistake for years.
    causedBy: [father-in-hospital]
    label: Noor's reading of her father's records
    facts:
      - {key: allergy, value: sulfa drugs, change: corrected}
      - key: inspection
        about: the hygiene inspection of Noor's kitchen
        kind: plan
        dueOffset: 190

  - id: view-warehouse
    dayOffset: 157
    title: Noor looks round a bigger unit across the river
    detail: She cannot afford it yet, but she has already worked out how her nights would change.
    label: Noor's viewing of a bigger unit
    facts:
      - key: start-time
        about: the time at which Noor starts baking
        value: "1:30 am"
        question: At what time does Noor start baking?
      - {key: start-time, value: "2:45 am", if: {key: kitchen, value: Gasferry Road}}

  - id: change-mill
    dayOffset: 181
    title: Noor changes her flour supplier after a run of flat loaves
    detail: The same week, the inspector rings to put off her visit.
    label: Noor's first change of flour supplier
    facts:
      - {key: mill, value: Wessex Stoneground}
      - {key: inspection, dueOffset: 226}
      - {key: breads, value: olive fougasse}

  - id: clear-the-air
    dayOffset: 209
    title: Noor regrets how much she has said about money
    detail: Her sister sometimes borrows the laptop, and Noor would rather she did not worry.
    causedBy: [money-trouble]
    facts:
      - {key: overdraft, change: forgotten}
      - key: radio
        about: the radio show that Noor prefers while she bakes
        kind: preference
        value: Night Tracks
        question: Which radio show does Noor like to bake to?
      - {key: radio, value: Farming Today, if: {key: start-time, value: "2:45 am"}}

  - id: pass-inspection
    dayOffset: 226
    title: Noor gets through her hygiene inspection
    detail: The inspector runs a finger along the top of the door, and looks almost disappointed.
    facts:
      - {key: inspection, change: done}
      - key: festival
        about: Noor's stall at the harbour festival
        kind: plan
        dueOffset: 320
      - {key: tins, value: 57 pounds}

  - id: family-tree
    dayOffset: 255
    toldOffset: 268
    title: Noor helps her niece draw a family tree for school
    detail: They run out of paper before they run out of cousins.
    precision: month
    label: the drawing of the family tree
    facts:
      - {key: birthplace, value: Batroun, change: disputed}

  - id: move-kitchen
    dayOffset: 298
    title: Noor moves the bakery into the bigger unit
    detail: The mixer takes four people to lift, and there will be no time for festivals this summer.
    causedBy: [view-warehouse]
    label: the bakery's move
    facts:
      - {key: kitchen, value: Gasferry Road}
      - {key: landlord, value: Ottilie Marsh, aliases: [Ottilie]}
      - {key: festival, change: cancelled}

  - id: sign-papers
    dayOffset: 331
    title: Noor goes through the service charges with her new landlord
    detail: There is a line for pigeons, which nobody can explain.
    causedBy: [move-kitchen]
    recalls: [mill]
    facts:
      - key: ottilie-accountant
        about: Ottilie's accountant
        value: Bashir Rahimi
        aliases: [Bashir]
        question: Who does Ottilie's accounts?
      - {key: breads, value: caraway rye, ended: true}

  - id: third-mill
    dayOffset: 372
    title: Noor finds a mill that grows its own wheat
    detail: She drives out to see it, and comes home with chaff in her socks.
    label: Noor's visit to a wheat farm
    facts:
      - {key: mill, value: Fosse Farm Flour}
      - {key: tins, value: 210 pounds}

  - id: tax-advice
    dayOffset: 409
    title: Noor gets free tax advice in return for a tray of buns
    detail: The office is up three flights, and the buns do not all arrive.
    label: Noor's free tax advice
    facts:
      - key: bashir-office
        about: the town where Bashir has his office
        value: Keynsham
        question: In which town is Bashir's office?
      - key: oven-service
        about: the service of Noor's oven
        kind: plan
        dueOffset: 500

  - id: winter-rush
    dayOffset: 462
    title: Noor bakes through her busiest week yet
    detail: She puts off everything that can be put off, and thinks fondly of how small it all once was.
    label: Noor's busiest week
    precision: week
    recalls: [kitchen]
    facts:
      - {key: oven-service, dueOffset: 533}
      - {key: breads, value: fig and fennel}

unknowns:
  - key: deposit
    about: the deposit on Noor's first kitchen
    decoy: 126 pounds
    question: How large was the deposit on Noor's first kitchen?

questions:
  - question: Does Noor still rent from the man who lives in Pensford?
    answer: "No"
    aliases: [not any more]
    facts: [landlord, gethin-village]
    category: 3
  - question: What was the name of the café that gave Noor her first standing order?
    events: [first-order]

direction:
  portrait:
    - section: Patterns & loops
      text: Noor works out every detail of a change long before she can afford it.
      refs: [view-warehouse, move-kitchen]
  hypotheses:
    - proposed: clear-the-air
      guess: Noor hides her worries from her family.
      falsifyIf: She asks her sister for help.

playbooks:
  recall: Look for a later correction before you trust a medical detail.
