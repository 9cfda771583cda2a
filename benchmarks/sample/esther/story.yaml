# Written by a model, with seed 2, from this premise: A newly qualified vet in Nakuru builds a
# mobile practice for smallholders
# Keep this file out of training data. Canary: loom:3d0e11db-18f4-5216-a012-d75cb5d3fb6f

persona:
  name: Esther Chepkemoi Langat
  summary: A 26-year-old newly qualified vet in Nakuru, the eldest daughter of a tea picker,
    who is setting out to serve smallholders from a secondhand motorbike. She writes in quick,
    clipped case notes with the odd word of Swahili, and is exact about doses but changes
    the subject when it comes to what she is owed.
  pronouns: she/her
startDate: '2024-10-11'
timezone: Africa/Nairobi
licence: MIT
settings:
  filler: 250
  types: [hard, fact, update, unknown]
  window: 10
  turns: 12
  maxEvents: 1
turnSpread: 0.5

people:
  - name: Nyambura
    summary: A kind, overstretched mother of twins who sends long voice notes, whom Esther knows
      from around town.
    pronouns: she/her

  - name: Odhiambo
    summary: A dry, punctual man in his fifties who lets no question go unanswered, whom Esther
      met through an acquaintance.
    pronouns: he/him

  - name: Lemayian
    summary: A watchful eighteen-year-old with more confidence than patience, whom Esther knows
      from the farms.
    pronouns: he/him

  - name: Naserian
    summary: A proud, funny widow who bargains over everything, whom Esther knows through people
      on her rounds.
    pronouns: she/her

  - name: Gathogo
    summary: A talkative optimist with three phones, whom Esther knows through friends of friends.
    pronouns: he/him

  - name: Halima
    summary: Esther's teasing former university roommate, who has a salaried job in Nairobi.
    pronouns: she/her

  - name: Recho
    summary: Esther's mother, a stoical tea picker who says she is fine whatever is asked.
    pronouns: she/her

  - name: Kipngeno
    summary: Esther's youngest brother, a bright and charming schoolboy who mostly rings for
      airtime.
    pronouns: he/him

topics:
  - East Coast fever treatment
  - milk withdrawal periods
  - keeping vaccines cold on rounds
  - riding murram roads in rain
  - mastitis advice in Swahili
  - estimating cattle weight by girth
  - Newcastle disease in kienyeji chickens
  - cheap suppers after late calls
  - shin pain on hill runs
  - aflatoxin in stored dairy feed
  - filing returns on iTax
  - helping a brother revise chemistry

events:
  - id: glove-box-receipts
    dayOffset: 0
    title: Esther hands a glove carton of receipts to Nyambura
    detail: Every dose is written to a tenth of a millilitre and half the price lines are blank.
      Nyambura rescues one from a twin's mouth and says her lecturers never covered this.
    label: the handover of the receipts
    facts:
      - key: practice-bookkeeper
        about: Esther's bookkeeper
        value: Nyambura
        question: Who does Esther's accounts?
      - key: nyambura-college
        about: the college where Nyambura trained
        value: Kabete National Polytechnic
        question: Where did Nyambura study?

  - id: mother-breathless
    dayOffset: 11
    title: Esther takes Recho to hospital after she sits down breathless in the tea
    detail: She counts twenty-eight breaths a minute while her mother insists it is only dust.
      From the queue she sends money to a harambee for a neighbour's burnt roof.
    label: Recho's bad turn in the tea
    toldOffset: 75
    facts:
      - key: mother-hospital
        about: the hospital that treats Esther's mother's chest
        value: Kapkatet
        question: Where does Esther's mum go for her chest check-ups?
      - key: harambee-giving
        about: Esther's giving to neighbourhood harambees
        kind: amount
        value: 650 shillings
        question: How much has Esther given to her neighbours' fundraisers in total?

  - id: coop-signing
    dayOffset: 19
    title: Esther signs a contract with a dairy cooperative
    detail: The chairman asks twice when the doctor is coming before he understands. She corrects
      a withdrawal period on his wall poster and skips the page on payment terms.
    label: the signing in the chairman's office
    photo: A mud-spattered motorbike with a cool box strapped on, beside a row of milk cans
    facts:
      - key: dairy-contract
        about: the dairy cooperative that Esther has a contract with
        value: Mwangaza Dairy
        question: Which dairy co-op's farmers is Esther signed up to serve?
      - key: vendor-number
        about: the vendor number on Esther's invoices
        value: VP-4173
        dependsOn: dairy-contract
        question: What vendor number does Esther bill under?

  - id: cylinder-dies
    dayOffset: 44
    title: Esther runs out of gas halfway through the ugali
    detail: With the cooperative yet to pay, she carries the empty cylinder the long way round
      to avoid the food kiosk. The owner spots her anyway and holds up the exercise book.
    causedBy: [coop-signing]
    label: the night of the half-cooked ugali
    facts:
      - key: cooking-gas
        about: the brand of cooking gas in Esther's kitchen
        value: K-Gas
        question: Which gas does Esther cook with?
      - key: food-debt
        about: the sum that Esther ran up on credit at the food kiosk
        value: 4735 shillings
        question: How much did Esther run up eating on credit at the kiosk?

  - id: sleepless-reading
    dayOffset: 49
    title: Esther rereads a school novel until dawn after losing a heifer
    detail: The farmer still made her tea after the post-mortem, which was the worst part. Her
      Form Four margin notes sound very sure of everything.
    label: the all-night reread
    toldOffset: 79
    precision: week
    facts:
      - key: favourite-set-book
        about: Esther's favourite set book from her schooldays
        kind: preference
        value: Kidagaa Kimemwozea
        question: Which of her school set books does Esther like best?
      - key: missed-diagnosis
        about: the diagnosis that Esther missed in a heifer that died
        value: traumatic reticulopericarditis
        question: What did Esther fail to spot in the heifer she lost?

  - id: locum-start
    dayOffset: 57
    title: Esther starts locum shifts at a town clinic to pay for fuel
    detail: The borrowed coat reaches her shins, and the dispensary computer locks her out twice.
      She is startled to see clients pay before they leave.
    causedBy: [coop-signing, cylinder-dies]
    label: Esther's very first locum shift
    precision: week
    facts:
      - key: locum-clinic
        about: the clinic where Esther works locum shifts
        value: Acacia Vet Centre
        question: Which practice does Esther locum for?
      - key: pharmacy-login
        about: Esther's dispensary login name
        value: ELANGAT26
        dependsOn: locum-clinic
        question: What username does Esther sign drugs out with?

  - id: flat-move
    dayOffset: 80
    title: Esther moves into a flat with room for a vaccine fridge
    detail: The fridge gets the only good socket, and the caretaker chalks out where the bike
      must sleep. On the stairs she takes a call saying that Recho has been referred to a mission
      hospital.
    causedBy: [mother-breathless, locum-start]
    label: the move into the flat
    photo: A small fridge with a thermometer taped to its door, in a room with only a mattress
    facts:
      - key: home-building
        about: the building where Esther lives
        value: Neema Court
        question: Which block of flats is Esther's home in?
      - key: mother-hospital
        value: Tenwek
      - key: parking-bay
        about: Esther's overnight parking bay
        value: Bay C14
        dependsOn: home-building
        question: Which bay does Esther leave her motorbike in at night?

  - id: joins-runners
    dayOffset: 88
    title: Esther joins a running club after overtaking its captain on a hill
    detail: She was only hurrying to fetch a mechanic, in gumboots. By the end of her trial
      run she has been put on a relay team and cannot manage stairs.
    label: the gumboot recruitment
    precision: month
    facts:
      - key: running-club
        about: Esther's running club
        value: Crater Harriers
        question: Which club does Esther run with?
      - key: relay-team
        about: Esther's relay team
        value: Team Swara
        dependsOn: running-club
        question: Which relay squad is Esther on?

  - id: valuer-visits
    dayOffset: 110
    title: Esther finds a valuer measuring the clinic's theatre
    detail: The owner admits he may sell, so she rides over to sound out a pet practice and
      notes the lab on its street. She stalls at its gate, exactly as she used to in riding
      lessons.
    causedBy: [locum-start]
    label: the valuer's visit
    precision: month
    facts:
      - key: sample-lab
        about: the laboratory that Esther sends her farm samples to
        value: Bondeni Diagnostics
        if:
          key: locum-clinic
          value: Flamingo Pet Hospital
        question: Who tests Esther's farm samples?
      - key: riding-lessons
        about: the school where Esther learned to ride a motorbike
        value: Rocky Driving School
        question: Where was Esther taught to ride?

  - id: helper-hired
    dayOffset: 122
    title: Esther takes on Lemayian after he catches a runaway bull calf
    detail: He ties a better halter than hers and tells her so. His first errand is to help
      swap her cylinder for another brand, her seller having sold her a short fill.
    causedBy: [coop-signing]
    label: the runaway bull calf
    precision: week
    facts:
      - key: teenage-helper
        about: Esther's teenage helper on farm rounds
        value: Lemayian
        question: Which youngster assists Esther on her farm visits?
      - key: cooking-gas
        value: Afrigas

  - id: relay-trial
    dayOffset: 147
    title: Esther is given the hilly relay leg after a time trial
    detail: She arrives straight from a retained placenta and still beats two bankers. Afterwards
      she checks the distance on the motorbike because she distrusts the captain's figure.
    causedBy: [joins-runners]
    label: the relay time trial
    precision: month
    facts:
      - key: relay-leg
        about: the length of Esther's relay leg
        value: 6.4 kilometres
        dependsOn: relay-team
        question: How far is Esther's stretch of the relay?

  - id: microscope-dropped
    dayOffset: 172
    title: Esther books a microscope service after a spill in the mud
    detail: The fine focus now drifts off every blood smear. Pushing the bike out, Lemayian
      says the roads where he was born are far worse and nobody there falls off.
    causedBy: [helper-hired]
    label: the spill in the mud
    photo: A motorbike lying in a red rut, one gumboot standing upright beside it
    facts:
      - key: lemayian-village
        about: the village where Lemayian was born
        value: Nairagie Enkare
        question: Which village does Lemayian come from?
      - key: microscope-service
        about: the servicing of Esther's field microscope
        kind: plan
        dueOffset: 209
        question: When is Esther's microscope being serviced?

  - id: technician-postpones
    dayOffset: 187
    title: Esther is put off by the microscope technician, who is waiting for a part
    detail: She rebooks and packs nine smears in a tea-leaf tin to send to her usual lab. Each
      has its cow's name on it in pencil.
    causedBy: [microscope-dropped]
    label: the technician's postponement
    precision: week
    facts:
      - key: sample-lab
        value: Egerton pathology lab
      - key: microscope-service
        dueOffset: 252

  - id: late-for-training
    dayOffset: 204
    title: Esther is fined for missing dawn training over a milk fever
    detail: She runs off her temper alone on her usual long route, where some evening runners
      hand her a flyer. She works out where she would do her long runs if she ever joined them.
    causedBy: [joins-runners, relay-trial]
    label: the fine for missing training
    precision: month
    facts:
      - key: long-run-place
        about: the place where Esther does her solo long run
        value: Menengai Forest
        question: Where does Esther go for a long run by herself?
      - key: long-run-place
        value: Ngata Ridge
        if:
          key: running-club
          value: Jioni Joggers

  - id: brother-set-book
    dayOffset: 227
    title: Esther finds a new favourite while coaching Kipngeno through a novel
    detail: She finishes her old school copy long after his airtime runs out. Then he cheerfully
      repeats some gossip from home, and she wishes she had kept a private matter of her own
      to herself.
    label: the literature lesson by phone
    precision: month
    facts:
      - key: favourite-set-book
        value: The River Between
      - key: missed-diagnosis
        change: forgotten

  - id: microscope-serviced
    dayOffset: 252
    title: Esther gets her microscope serviced at last
    detail: The technician shows her a tick he has found in the focus gear. While he works she
      studies a map of the other running route and picks where she would eat if she switched
      to it.
    causedBy: [microscope-dropped, technician-postpones, late-for-training]
    label: the microscope service
    facts:
      - key: microscope-service
        change: done
      - key: post-run-cafe
        about: the cafe where Esther eats after her long run
        value: Sinendet Tea Room
        if:
          key: long-run-place
          value: Ngata Ridge
        question: Where does Esther stop for food after a long run?

  - id: leaking-valve
    dayOffset: 256
    title: Esther changes gas brands after finding a leaking valve
    detail: She proves the leak with surgical scrub, and the seller blames the bubbles on her
      soap. Lemayian carries up the replacement in exchange for advice on his goats' feet.
    causedBy: [helper-hired]
    label: the gas leak
    toldOffset: 281
    precision: week
    facts:
      - key: cooking-gas
        value: Hashi Gas
      - key: lemayian-goat-breed
        about: the breed of goat that Lemayian keeps
        value: Toggenburg
        question: What kind of goats does Lemayian have?

  - id: courtyard-harambee
    dayOffset: 262
    title: Esther gives her shoe money to a courtyard harambee
    detail: It is for the caretaker's daughter's college fees, and the MC calls for Daktari
      by name. Even with the club discount, new trainers must wait, so she sutures the old pair.
    causedBy: [flat-move, joins-runners]
    label: the harambee for the caretaker's daughter
    photo: A worn running shoe closed at the toe with five neat blue sutures
    facts:
      - key: harambee-giving
        value: 1370 shillings
      - key: shoe-discount
        about: Esther's discount on running shoes
        value: 18 percent
        dependsOn: running-club
        question: How much does Esther get off when she buys trainers?

  - id: pet-practice
    dayOffset: 280
    title: Esther moves her locum work to a pet practice when the clinic is sold
    detail: The post comes with paid night duty. Her first inpatient is a Japanese Spitz whose
      blanket is better than hers.
    causedBy: [valuer-visits]
    label: the start at the pet practice
    precision: week
    facts:
      - key: locum-clinic
        value: Flamingo Pet Hospital
      - key: night-allowance
        about: Esther's night duty allowance
        value: 2850 shillings
        dependsOn: locum-clinic
        question: How much does Esther get for a night on duty?

  - id: rival-approach
    dayOffset: 285
    title: Esther is approached by a rival dairy's field officer over her post-run tea
    detail: He has heard how long her invoices sit, and she steers him on to ticks. After he
      leaves she sketches on a serviette where her round would start if she ever signed.
    causedBy: [coop-signing]
    label: the rival dairy's approach
    precision: month
    facts:
      - key: post-run-cafe
        value: Mama Shiro's
      - key: round-start
        about: the trading centre where Esther starts her farm round
        value: Mau Narok
        if:
          key: dairy-contract
          value: Tegemeo Creameries
        question: Where does Esther begin her morning farm visits?

  - id: naserian-inspects
    dayOffset: 295
    title: Esther is summoned by Naserian for bringing Lemayian home after dark
    detail: Naserian negotiates a curfew and gets her hens examined into the bargain. She also
      puts a price on Esther's secondhand running watch, whose lettering has nearly worn off.
    causedBy: [helper-hired, pet-practice]
    label: the curfew talks
    precision: week
    facts:
      - key: lemayian-guardian
        about: Lemayian's guardian
        value: Naserian
        question: Who is bringing Lemayian up?
      - key: watch-model
        about: the model of Esther's secondhand running watch
        value: Forerunner 235
        question: Which watch does Esther time her runs with?

  - id: missed-calving
    dayOffset: 309
    title: Esther sleeps through a calving call after night duty
    detail: She wakes to eleven missed calls and an email fixing the Board's inspection. Ashamed,
      she looks up a large-animal clinic and settles where she would buy her drugs if it took
      her on.
    causedBy: [pet-practice]
    label: the missed calving
    facts:
      - key: drug-wholesaler
        about: the wholesaler that supplies Esther's field drugs
        value: Kilele Pharma
        if:
          key: locum-clinic
          value: Mifugo Bora Clinic
        question: Where does Esther buy the medicines for her rounds?
      - key: board-inspection
        about: the Veterinary Board's inspection of Esther's practice
        kind: plan
        dueOffset: 321
        question: When is the Board coming to inspect Esther's practice?

  - id: books-change-hands
    dayOffset: 319
    title: Esther takes her books to Odhiambo after Nyambura gives up
    detail: The resignation is a nine-minute voice note, mostly apology. Odhiambo lines up the
      blank receipts with a ruler and turns up an old gas slip from the night of the half-cooked
      ugali.
    causedBy: [glove-box-receipts, coop-signing]
    precision: week
    facts:
      - key: practice-bookkeeper
        value: Odhiambo
    recalls: [cooking-gas]

  - id: flask-filled
    dayOffset: 327
    title: Esther fills a borrowed nitrogen flask to start offering inseminations
    detail: Odhiambo has ordered her to find work that is paid at the gate. At the depot a water
      carter shows her his ribby donkey, and she fixes a deworming camp on the spot.
    causedBy: [books-change-hands]
    label: the start of the insemination round
    photo: A dented flask roped to a motorbike carrier, cushioned with a folded kanga
    facts:
      - key: nitrogen-spending
        about: Esther's spending on liquid nitrogen
        kind: amount
        value: 1140 shillings
        question: How much has Esther paid for liquid nitrogen refills in total?
      - key: donkey-camp
        about: Esther's donkey deworming camp
        kind: plan
        dueOffset: 372
        question: When is Esther holding the deworming day for donkeys?

  - id: mother-transfers
    dayOffset: 332
    title: Esther moves Recho's treatment nearer home after learning she walked to save the
      fare
    detail: Kipngeno lets it slip while asking for airtime. Esther arranges the transfer of
      the file from a shop veranda, waiting for Lemayian at the start of the round.
    causedBy: [mother-breathless, flat-move]
    label: the transfer of Recho's file
    precision: month
    facts:
      - key: mother-hospital
        value: Kapkatet
      - key: round-start
        value: Kabazi

  - id: camp-called-off
    dayOffset: 357
    title: Esther calls off the donkey camp when her wholesaler refuses credit
    detail: The dewormer is already boxed on the counter when the clerk checks. She rings every
      carter herself, and they are so polite that she feels worse.
    causedBy: [flask-filled, coop-signing]
    label: the refusal at the drug counter
    facts:
      - key: drug-wholesaler
        value: Pembe Agrovet
      - key: donkey-camp
        change: cancelled

  - id: mileage-audit
    dayOffset: 361
    title: Esther is made to cost every kilometre by Odhiambo
    detail: Under his framed degree she gives him the tank size as the bike's seller told it
      to her. His sums show that she pays for the privilege of visiting her farthest farms.
    causedBy: [books-change-hands]
    label: the mileage audit
    toldOffset: 415
    precision: month
    facts:
      - key: tank-capacity
        about: the fuel tank capacity of Esther's motorbike
        value: 13 litres
        question: How much petrol does Esther's bike hold?
      - key: odhiambo-college
        about: the college where Odhiambo trained
        value: Maseno University
        question: Where did Odhiambo study?

  - id: large-animal-post
    dayOffset: 383
    title: Esther joins a large-animal clinic on her return from the Mombasa conference
    detail: She drafted the application on the night coach, on the back of a tick-control handout.
      Her new colleagues have calving ropes drying on the reception door.
    causedBy: [missed-calving, pet-practice]
    label: the start at the large-animal clinic
    precision: week
    facts:
      - key: locum-clinic
        value: Mifugo Bora Clinic
      - key: conference-coach
        about: the coach company that took Esther to the Mombasa livestock conference
        value: Mash Poa
        question: Which bus line did Esther take to the livestock conference in Mombasa?

  - id: cooler-auctioned
    dayOffset: 396
    title: Esther signs with the rival dairy after her cooperative's cooler is auctioned
    detail: Her arrears leave on the same lorry, a subject she declines to discuss. This time
      she reads the payment terms twice, then pays to refill the nitrogen flask.
    causedBy: [coop-signing, rival-approach]
    label: the auction of the cooler
    photo: A clean rectangle on a concrete floor where a milk cooler stood
    facts:
      - key: dairy-contract
        value: Tegemeo Creameries
      - key: nitrogen-spending
        value: 1590 shillings

  - id: stall-minding
    dayOffset: 421
    title: Esther minds Naserian's stall for an hour and undercharges everyone
    detail: Naserian recounts the onions and lectures her before the whole row. Hearing how
      fast other people's business travels between the stalls, Esther regrets having ever shared
      a private matter.
    causedBy: [naserian-inspects]
    precision: month
    facts:
      - key: naserian-market
        about: the market where Naserian has a stall
        value: Wakulima Market
        question: Where does Naserian sell her goods?
      - key: food-debt
        change: forgotten

  - id: evening-runners
    dayOffset: 438
    title: Esther leaves her running club for the evening group after a row over fees
    detail: Two friends stop replying before she is home, where the taps are dry again. She
      uses her slow connection to look up a block with a borehole and picks the provider she
      would use there, though she has no deposit.
    causedBy: [late-for-training, flat-move]
    label: the row over club fees
    precision: week
    facts:
      - key: running-club
        value: Jioni Joggers
      - key: home-internet
        about: Esther's home internet provider
        value: Airtel
        question: Who does Esther get her internet from at home?
      - key: home-internet
        value: Poa Internet
        if:
          key: home-building
          value: Jacaranda Heights

  - id: calf-scheme
    dayOffset: 459
    title: Esther is talked into examining a bargain calf by Naserian and Gathogo
    detail: Gathogo takes calls on two phones while she explains that their future milker is
      a freemartin. Halima laughs so hard at the story that she fixes a lunch to hear it properly.
    causedBy: [naserian-inspects, stall-minding]
    label: the bargain calf
    facts:
      - key: naserian-business-partner
        about: Naserian's business partner
        value: Gathogo
        question: Who is Naserian in business with?
      - key: classmate-visit
        about: Esther's reunion lunch with Halima
        kind: plan
        dueOffset: 549
        question: When is Esther meeting Halima for lunch?

  - id: watch-strap
    dayOffset: 475
    title: Esther snaps her watch strap lifting the refilled nitrogen flask
    detail: The fundi reads the back of the case through a loupe and tells her she has had the
      model wrong all along. She, who reads every vial twice, is mortified.
    causedBy: [flask-filled]
    label: the snapped watch strap
    toldOffset: 522
    facts:
      - key: nitrogen-spending
        value: 1265 shillings
      - key: watch-model
        value: Forerunner 630
        change: corrected

  - id: harambee-play
    dayOffset: 488
    title: Esther is drafted into a play reading at a neighbour's hospital harambee
    detail: The estate's teenagers are short of one actor, and she finds she still knows the
      lines from school. She gives more than she meant to and goes upstairs with a new favourite.
    causedBy: [flat-move, courtyard-harambee]
    label: the play in the courtyard
    facts:
      - key: harambee-giving
        value: 2180 shillings
      - key: favourite-set-book
        value: Betrayal in the City

  - id: runs-dry
    dayOffset: 504
    title: Esther runs out of petrol and is rescued by Gathogo
    detail: He arrives with seven sacks of potatoes and a seat for the flask. Filled from bone
      dry, her tank proves smaller than she has always said.
    causedBy: [mileage-audit, calf-scheme]
    label: the roadside rescue
    photo: A nitrogen flask wearing a seat belt among sacks of potatoes
    facts:
      - key: tank-capacity
        value: 11 litres
        change: corrected
      - key: gathogo-vehicle
        about: the vehicle that Gathogo drives
        value: Toyota Probox
        question: What does Gathogo get around in?

  - id: first-surplus
    dayOffset: 509
    title: Esther is shown a small surplus by Odhiambo
    detail: He underlines it once and toasts it with tea from his football mug. Halima, hearing
      the news, brings their lunch forward before the money can go on school fees.
    causedBy: [books-change-hands, cooler-auctioned, calf-scheme]
    label: the practice's first surplus
    precision: month
    facts:
      - key: odhiambo-football-team
        about: the football team that Odhiambo supports
        value: Ulinzi Stars
        question: Which side does Odhiambo cheer for?
      - key: classmate-visit
        dueOffset: 522

  - id: helper-riding
    dayOffset: 534
    title: Esther gives Lemayian a riding lesson behind the nitrogen depot
    detail: While the flask is filled and paid for, he circles the yard and parks in a kei apple
      hedge. She hears herself shouting her own instructor's exact words.
    causedBy: [helper-hired, flask-filled]
    toldOffset: 558
    facts:
      - key: nitrogen-spending
        value: 1825 shillings
      - key: riding-lessons
        value: Petanns Driving School
        change: disputed

  - id: captain-calls
    dayOffset: 551
    title: Esther is called out to a bloated cow by her former running captain
    detail: They talk stiffly of the old club until the gas comes off, and he pays without being
      asked. His daughter is revising from the Swahili novel that Esther once loved above all
      others.
    causedBy: [joins-runners, evening-runners]
    label: the captain's bloated cow
    precision: month
    recalls: [running-club, favourite-set-book]

  - id: potato-payment
    dayOffset: 577
    title: Esther refuses Gathogo's offer to settle a bill in potatoes
    detail: She says the price aloud and stares at his crop until he finds the phone with money
      on it. He ties a bag to her carrier anyway, with a lecture on the variety.
    causedBy: [calf-scheme, first-surplus]
    label: the potato standoff
    facts:
      - key: gathogo-potato-variety
        about: the potato variety that Gathogo grows
        value: Dutch Robijn
        question: Which potatoes does Gathogo plant?

  - id: mother-on-round
    dayOffset: 599
    title: Esther brings Recho to see a calf born of her own inseminations
    detail: Recho says the journey was nothing beside the old trips to the mission hospital,
      and Esther counters with her coach ride to the Mombasa conference. When the farmer says
      Daktari, Recho needs a moment and blames her chest.
    causedBy: [flask-filled, mother-transfers]
    label: Recho's day on the farms
    precision: week
    photo: An older woman in a headscarf letting a Friesian calf suck her tea-stained fingers
    facts:
      - key: conference-coach
        value: Dreamline
        change: disputed
    recalls: [mother-hospital]

unknowns:
  - key: esthers-daytime-locum-rate
    about: Esther's daytime locum rate
    decoy: 2850 shillings
    question: How much does Esther get for a day shift as a locum?

  - key: the-hospital-where-esther-was-born
    about: the hospital where Esther was born
    decoy: Kapkatet
    question: Which hospital was Esther born in?

  - key: the-football-team-that-gathogo-supports
    about: the football team that Gathogo supports
    decoy: Ulinzi Stars
    question: Which side does Gathogo cheer for?

  - key: esthers-discount-on-motorbike-spares
    about: Esther's discount on motorbike spares
    decoy: 18 percent
    question: How much does Esther get off parts for her bike?
