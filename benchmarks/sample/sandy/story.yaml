# Written by a model, with seed 1, from this premise: A 61-year-old lift mechanic in Glasgow
# takes over the care of his younger brother
# Keep this file out of training data. Canary: loom:3106be77-81fa-5f88-9692-b587f8b1d767

persona:
  name: Sandy Kerrigan
  summary: A 61-year-old lift mechanic in Glasgow who is taking over the care of his younger
    brother. He writes in short, dry bursts, treats every trouble as a fault to be traced,
    and would sooner ask three practical questions than admit he is tired.
  pronouns: he/him
startDate: '2024-08-29'
timezone: Europe/London
licence: MIT
settings:
  filler: 250
  types: [hard, fact, update, unknown]
  window: 10
  turns: 12
  maxEvents: 1
turnSpread: 0.5

people:
  - name: Kacper
    summary: A quick, talkative nineteen-year-old who guesses before he measures, whom Sandy
      knows through work.
    pronouns: he/him

  - name: Marsali
    summary: A watchful, methodical woman in her twenties with a deadpan to match Sandy's, whom
      he knows through work.
    pronouns: she/her

  - name: Orlaith
    summary: A stubborn, funny fourteen-year-old whom Sandy knows through family.
    pronouns: she/her

  - name: Fintan
    summary: A soft-spoken man in his forties who is strict about timekeeping, whom Sandy knows
      through the young ones.
    pronouns: he/him

  - name: Zuleika
    summary: A brisk, warm woman who is hard to fob off, whom Sandy knows through acquaintances.
    pronouns: she/her

  - name: Davie
    summary: Sandy's 55-year-old brother, a proud former painter and decorator who was always
      the joker of the two.
    pronouns: he/him

  - name: Lorraine
    summary: Sandy's daughter, an overworked payroll clerk who says out loud what he will not.
    pronouns: she/her

  - name: Rab
    summary: Sandy's friend since school, generous, restless and never on time.
    pronouns: he/him

  - name: Nessie
    summary: Sandy's 89-year-old aunt, sharp of tongue and particular about her hair.
    pronouns: she/her

topics:
  - intermittent door lock faults
  - reading old relay controller drawings
  - talking with someone with aphasia
  - safe bed to wheelchair transfers
  - carer's benefits in Scotland
  - batch cooking soft dinners
  - silver soldering small copper fittings
  - wording a lift defect report
  - damp in sandstone tenements
  - drawing a pension early
  - one-handed kitchen gadgets
  - sleeping after night call-outs

events:
  - id: davie-starts-centre
    dayOffset: 0
    title: Sandy sees Davie off to his first day at a day centre
    detail: Davie insists on wearing his painter's whites. Sandy hears a dry pivot on the minibus
      tail lift and tells the driver, instead of saying cheerio.
    label: Davie's first day at day care
    toldOffset: 35
    precision: week
    facts:
      - key: day-centre
        about: the day centre that Sandy's brother Davie attends
        value: Harlaw House
        question: Where does Sandy's brother Davie go for day care?
      - key: davie-minibus
        about: the minibus run that collects Sandy's brother Davie
        value: Route 14C
        dependsOn: day-centre
        question: Which minibus run picks up Sandy's brother Davie?

  - id: asks-shorter-hours
    dayOffset: 16
    title: Sandy asks his firm for shorter hours and gets half of what he wanted
    detail: The service manager grants two early finishes a week but keeps him on nights. Sandy
      eats his piece in the van afterwards with the engine off.
    causedBy: [davie-starts-centre]
    label: the meeting about shorter hours
    toldOffset: 44
    precision: week
    facts:
      - key: employer
        about: the firm that employs Sandy
        value: Strathkelvin Elevators
        question: Who does Sandy work for?
      - key: work-van
        about: the model of Sandy's work van
        value: Vauxhall Vivaro
        dependsOn: employer
        question: What van does Sandy drive for work?

  - id: crisp-packet-fault
    dayOffset: 42
    title: Sandy makes Kacper trace a door fault the slow way
    detail: Kacper, late off his train, condemns a whole control board on sight. The fault is
      a five-pence piece in the landing sill, which Sandy makes him keep.
    label: the coin in the door track
    photo: A bent five-pence piece on an oily palm, above a lift door track
    facts:
      - key: apprentice
        about: Sandy's apprentice
        value: Kacper
        question: Who is Sandy training up on the job?
      - key: kacper-town
        about: the town where Kacper lives
        value: Coatbridge
        question: Which town is home for Kacper?

  - id: warden-standoff
    dayOffset: 47
    title: Sandy talks a traffic warden out of ticketing the van
    detail: His permit has slid down the demister vent and has to be fished out with a feeler
      gauge. The warden criticises his parking in the very voice of his driving examiner.
    label: the standoff with the traffic warden
    facts:
      - key: van-permit
        about: the number of Sandy's trade parking permit
        value: TP 4471
        dependsOn: work-van
        question: What number is on the trade permit that Sandy parks with?
      - key: driving-test
        about: the test centre where Sandy passed his driving test
        value: Anniesland
        question: Where did Sandy get through his driving test?

  - id: council-review-letter
    dayOffset: 53
    title: Sandy finds a council review letter in Davie's bag and burns the dinner reading it
    detail: It says that day services may one day be merged. Over a rescue takeaway he works
      out on the lid how the messages would fit round a run to the other centre.
    causedBy: [davie-starts-centre]
    label: the council review letter
    precision: week
    facts:
      - key: favourite-takeaway
        about: Sandy's favourite takeaway dish
        kind: preference
        value: lamb bhoona
        question: What does Sandy like best from a takeaway?
      - key: weekly-shop
        about: the supermarket where Sandy does the weekly shop
        value: Morrisons Cardonald
        if:
          key: day-centre
          value: Rowanpark Hub
        question: Where does Sandy get the week's groceries?

  - id: orlaith-fireworks
    dayOffset: 73
    title: Sandy has Orlaith round to watch the fireworks from the window with Davie
    detail: She gets more words out of Davie than anyone has in a month. Then she finds an old
      bookie's pen in the dominoes box, and Sandy goes quiet for the night.
    label: the fireworks at the window
    facts:
      - key: granddaughter
        about: Sandy's granddaughter
        value: Orlaith
        question: What is the name of Sandy's grandchild?
      - key: gambling-debt
        about: the gambling debt that Sandy ran up in his thirties
        value: 11350 pounds
        question: How much did Sandy owe from betting in his thirties?

  - id: tablets-run-out
    dayOffset: 95
    title: Sandy takes Davie across town by taxi to sort out a missing prescription
    detail: The clinic will not reissue it without seeing him. The chemist holds the shutter
      half up for them, and Sandy notes that it is running off its guide.
    label: the missing prescription
    toldOffset: 159
    facts:
      - key: chemist
        about: the chemist where Sandy collects Davie's tablets
        value: Gilchrist's
        question: Which pharmacy does Sandy use for Davie's prescriptions?
      - key: taxi-spending
        about: Sandy's spending on wheelchair taxis
        kind: amount
        value: 27 pounds
        question: How much has Sandy paid for wheelchair taxis in total?

  - id: stuck-on-landing
    dayOffset: 111
    title: Sandy gets stranded with Davie on the half landing for forty minutes
    detail: Davie's good leg gives out with nineteen steps to go, and a neighbour brings down
      a kitchen chair and the factor's bill. Sandy has measured the stairwell three times and
      it will not take a lift of any kind.
    label: the time Davie got stuck on the stairs
    photo: A kitchen chair on a tiled tenement landing, with a tape measure on the seat
    facts:
      - key: home-street
        about: the street where Sandy lives
        value: Calder Street
        question: What street is Sandy's home on?
      - key: factor-fee
        about: the quarterly factor's fee that Sandy pays
        value: 212 pounds
        dependsOn: home-street
        question: How much does the factor charge Sandy each quarter?

  - id: marsali-arrives
    dayOffset: 122
    title: Sandy loses Kacper to escalators and is sent Marsali
    detail: She brings her own meter and says eleven words all shift. Rab rings from his work
      in the middle of it, wanting a pint that neither of them fixes.
    label: the apprentice swap
    precision: week
    facts:
      - key: apprentice
        value: Marsali
      - key: rab-workplace
        about: the workplace of Sandy's friend Rab
        value: Arnold Clark
        question: Where does Sandy's pal Rab work?

  - id: night-drive
    dayOffset: 145
    title: Sandy drives off for half a night while Lorraine sits with Davie
    detail: He lets her think it is a call-out and comes back with rolls. By breakfast he is
      studying a street of ground-floor lets and checking which park would have level paths.
    causedBy: [stuck-on-landing]
    label: the long night drive
    precision: month
    facts:
      - key: davie-outing
        about: the park where Sandy takes Davie for fresh air
        value: Rouken Glen
        if:
          key: home-street
          value: Cartside Quadrant
        question: Which park do Sandy and Davie go round together?
      - key: secret-trip
        about: the town that Sandy secretly drove to on the night he nearly walked out
        value: Portpatrick
        question: Where did Sandy drive to on the night he nearly walked out?

  - id: back-to-swimming
    dayOffset: 153
    title: Sandy goes swimming to loosen his back and meets an old workmate
    detail: He manages fourteen lengths. The man says that his own small firm does no nights,
      and Sandy has worked out the nearest pool to its yard before he is dry.
    causedBy: [asks-shorter-hours, stuck-on-landing]
    label: the meeting in the shallow end
    precision: month
    facts:
      - key: swimming-pool
        about: the pool where Sandy swims
        value: Gorbals Leisure Centre
        question: Where does Sandy go for his lengths?
      - key: swimming-pool
        value: Tollcross
        if:
          key: employer
          value: Baird and Muir

  - id: rejoins-club
    dayOffset: 176
    title: Sandy goes back to his model engineering club and leaves with a committee post
    detail: He only looks in on the way home from settling Nessie's hairdresser bill. His half-built
      locomotive is still under the same bath towel.
    causedBy: [night-drive]
    label: the return to the model club
    photo: A half-built steam locomotive on a bench, a striped towel folded back from it
    facts:
      - key: model-club
        about: the model engineering club that Sandy belongs to
        value: Cathkin Live Steamers
        question: Which model engineering club is Sandy a member of?
      - key: nessie-extras
        about: Sandy's spending on care home extras for Aunt Nessie
        kind: amount
        value: 38 pounds
        question: How much has Sandy paid for Aunt Nessie's extras in total?
      - key: club-duty
        about: the committee post that Sandy holds
        value: signals steward
        dependsOn: model-club
        question: What is Sandy's job on the committee?

  - id: bank-refuses
    dayOffset: 183
    title: Sandy is turned away by Davie's bank and books a solicitor
    detail: The teller wants Davie to say his own date of birth, and Davie sings it. Sandy makes
      the call from outside the school gates, waiting for Orlaith.
    label: the refusal at the bank
    facts:
      - key: orlaith-school
        about: the school that Orlaith attends
        value: Holyrood Secondary
        question: Where does Orlaith go to school?
      - key: attorney-signing
        about: Sandy's appointment to sign Davie's power of attorney
        kind: plan
        dueOffset: 289
        question: When is Sandy's signing of the power of attorney for Davie?

  - id: lorraine-reads-screen
    dayOffset: 206
    title: Sandy catches Lorraine reading over his shoulder during a takeaway
    detail: She has ordered for everyone without asking, and annoyingly he prefers her choice.
      She sees only a shopping list, but he turns the phone face down and wonders what else
      he has put in writing.
    label: the night Lorraine read his phone
    precision: week
    facts:
      - key: favourite-takeaway
        value: king prawn kung po
      - key: gambling-debt
        change: forgotten

  - id: barber-recommendation
    dayOffset: 223
    title: Sandy cuts Davie's hair and makes a mess of it
    detail: Davie studies the mirror and produces one perfectly clear swear word. Lorraine names
      a barber with a ramp, which Sandy rules worth using only if he ever swims on that side
      of town.
    causedBy: [back-to-swimming]
    label: the kitchen haircut
    precision: month
    facts:
      - key: barber
        about: the barber's shop that Sandy uses
        value: Kemal's Chair
        if:
          key: swimming-pool
          value: Tollcross
        question: Where does Sandy get his hair cut?

  - id: tank-thermostat
    dayOffset: 248
    title: Sandy repairs the heater in the tank where Orlaith keeps her pet
    detail: The patient waits in a margarine tub. The solicitor's office rings to shift the
      signing while he has the thermostat in four pieces.
    causedBy: [bank-refuses]
    label: the tank heater repair
    facts:
      - key: orlaith-pet
        about: the kind of pet that Orlaith keeps
        value: leopard gecko
        question: What animal does Orlaith have?
      - key: attorney-signing
        dueOffset: 284

  - id: blister-pack-switch
    dayOffset: 253
    title: Sandy changes chemist after Davie's tablet tray comes up short
    detail: He catches it because the tray rattles wrong. On the walk to the other chemist he
      runs into Rab, wearing the apron of yet another job.
    causedBy: [tablets-run-out]
    label: the short tablet tray
    toldOffset: 301
    precision: month
    facts:
      - key: chemist
        value: Rowlands
      - key: rab-workplace
        value: Timpson

  - id: boxing-run
    dayOffset: 270
    title: Sandy delivers Orlaith four minutes late to boxing and is told off by Fintan
    detail: They were stuck behind a learner, which set Sandy off on the story of his own test.
      He makes amends by fixing the sticking round bell, and so misses a talk that Lorraine
      had planned.
    label: the telling-off at the gym
    precision: week
    facts:
      - key: orlaith-coach
        about: Orlaith's boxing coach
        value: Fintan
        question: Who trains Orlaith in the ring?
      - key: driving-test
        value: Shieldhall
        change: disputed

  - id: park-puncture
    dayOffset: 276
    title: Sandy mends a wheelchair puncture beside the pond
    detail: Davie passes the time pointing out runs in the paint on the railings. They eat a
      takeaway on the bench, and Sandy finishes Davie's order in preference to his own.
    label: the puncture in the park
    precision: month
    facts:
      - key: davie-outing
        value: Queen's Park
      - key: favourite-takeaway
        value: haggis pakora

  - id: attorney-signed
    dayOffset: 284
    title: Sandy takes Davie to sign the power of attorney
    detail: Davie signs left-handed and underlines it as if cutting in a ceiling. Sandy goes
      on alone to pay for Nessie's chiropody, and she asks why he is wearing the funeral tie.
    causedBy: [bank-refuses, tank-thermostat]
    label: the signing at the solicitor's
    facts:
      - key: attorney-signing
        change: done
      - key: nessie-extras
        value: 57 pounds

  - id: ground-floor-flit
    dayOffset: 294
    title: Sandy moves with Davie into a ground-floor private let
    detail: 'Rab turns up to help once the last box is in. Davie lays his good hand on the fresh
      magnolia and shakes his head: the agent has had it painted over damp.'
    causedBy: [stuck-on-landing, night-drive]
    label: the flit to the ground floor
    facts:
      - key: home-street
        value: Cartside Quadrant
      - key: letting-agent
        about: Sandy's letting agent
        value: Pollock Ramsay
        dependsOn: home-street
        question: Which letting agency does Sandy deal with?

  - id: orlaith-first-bout
    dayOffset: 309
    title: Sandy takes Davie by taxi to see Orlaith lose her first bout
    detail: It goes to points, and Davie boos the judges with perfect diction. Fintan works
      the corner straight from his day's work, still in his work boots.
    causedBy: [boxing-run]
    photo: A pair of red boxing gloves hung on a wheelchair handle in a sports hall
    facts:
      - key: taxi-spending
        value: 43 pounds
      - key: fintan-job
        about: Fintan's day job
        value: tree surgeon
        question: What does Fintan do for a living?

  - id: asleep-in-queue
    dayOffset: 325
    title: Sandy falls asleep in the chemist's queue and is made to book respite
    detail: It is the third hour-long wait running, so he takes the prescriptions back where
      they were before. Lorraine hears about it and stands over him while he rings social work.
    causedBy: [blister-pack-switch]
    label: the nap in the chemist's queue
    precision: week
    facts:
      - key: chemist
        value: Gilchrist's
      - key: respite-stay
        about: the respite stay for Sandy's brother Davie
        kind: plan
        dueOffset: 381
        question: When does Sandy's brother Davie go in for respite?

  - id: davie-refuses-respite
    dayOffset: 351
    title: Sandy cancels the respite stay when Davie refuses to go
    detail: Davie posts the brochure behind the radiator and sets both brakes on his chair.
      Sandy puts his name back on the call-out sheet and tells himself that the money is handy.
    causedBy: [asleep-in-queue]
    label: the row over respite
    facts:
      - key: standby-allowance
        about: Sandy's weekly standby allowance
        value: 165 pounds
        dependsOn: employer
        question: How much does Sandy get for a week on call?
      - key: respite-stay
        change: cancelled

  - id: mould-behind-clock
    dayOffset: 360
    title: Sandy finds black mould behind his mother's wall clock
    detail: He squints at the worn name on the dial while drying the case. The photographs go
      to the housing association, whose adapted flats he has researched down to the cabling.
    causedBy: [ground-floor-flit]
    label: the mould behind the clock
    precision: week
    photo: A clock-shaped patch of black mould on a magnolia wall
    facts:
      - key: clock-maker
        about: the maker of the wall clock that Sandy inherited from his mother
        value: Junghans
        question: Who made the wall clock that Sandy's mother left him?
      - key: broadband
        about: Sandy's broadband provider
        value: Hyperoptic
        if:
          key: home-street
          value: Ardmory Avenue
        question: Who does Sandy get his internet from?

  - id: marsali-covers
    dayOffset: 387
    title: Sandy learns that Marsali has been covering for his early finishes
    detail: She has been missing her bus home to finish his log cards, and has a note of every
      time. Being so accurately recorded makes him uneasy about things he has said elsewhere.
    causedBy: [asks-shorter-hours, marsali-arrives]
    label: the business with the log cards
    precision: month
    facts:
      - key: marsali-town
        about: the town where Marsali lives
        value: Kilsyth
        question: Which town is home for Marsali?
      - key: secret-trip
        change: forgotten

  - id: long-service-photo
    dayOffset: 414
    title: Sandy is sent for a haircut before a long-service photograph
    detail: The firm's newsletter wants a line about the first repair he did alone. It prints
      his surname with one r, in the same issue as a heavier night rota.
    label: the long-service photograph
    precision: month
    facts:
      - key: barber
        value: Mancini's
      - key: solo-job
        about: the building where Sandy did his earliest solo lift repair
        value: Savoy Tower
        question: In which building did Sandy fix a lift on his own for the very earliest time?

  - id: rab-and-router
    dayOffset: 428
    title: Sandy spends Rab's visit fixing the internet
    detail: Rab comes with news of another job and something else that he never gets round to.
      Sandy traces the dropouts to a phone socket green with damp, and looks up to find him
      in his coat.
    causedBy: [ground-floor-flit]
    label: the night of the corroded socket
    precision: week
    facts:
      - key: rab-workplace
        value: Hampden Park
      - key: broadband
        value: Plusnet

  - id: nessie-turns-ninety
    dayOffset: 440
    title: Sandy finally tells Nessie why Davie never visits
    detail: He has just paid for her shampoo and set. She says that she worked it out a year
      ago from the Christmas card, and wanted to see how long he would keep it up.
    causedBy: [attorney-signed]
    label: the day Nessie was told about Davie
    facts:
      - key: nessie-extras
        value: 29 pounds

  - id: marsali-spacer
    dayOffset: 451
    title: Sandy turns a spacer on his lathe for Marsali's motorbike
    detail: The lathe came second-hand, with its badge under three coats of green. She checks
      his work with her own micrometer, then asks how long he means to keep doing nights.
    causedBy: [marsali-covers]
    precision: week
    photo: A small bright steel spacer on the bed of an old green lathe
    facts:
      - key: lathe-model
        about: the model of Sandy's lathe
        value: Myford Super 7
        question: What lathe does Sandy own?
      - key: marsali-motorbike
        about: the motorbike that Marsali rides
        value: Royal Enfield Meteor
        question: What kind of bike does Marsali have?

  - id: inspector-in-aisle
    dayOffset: 459
    title: Sandy is cornered by the club's boiler inspector during the weekly shop
    detail: The man gets out his diary beside the frozen peas and will not move his trolley.
      Sandy agrees to a test with two stays still weeping.
    causedBy: [rejoins-club]
    label: the ambush by the frozen peas
    facts:
      - key: weekly-shop
        value: Asda Toryglen
      - key: boiler-test
        about: the boiler test for Sandy's model locomotive
        kind: plan
        dueOffset: 542
        question: When is Sandy's model engine having its boiler tested?

  - id: changes-firm
    dayOffset: 474
    title: Sandy starts at a smaller firm for less money
    detail: He gave notice after coming home from a night job to find Davie on the floor. Marsali's
      parting gift is a labelled fuse, and Rab says that he got less than that on leaving an
      earlier job.
    causedBy: [back-to-swimming, davie-refuses-respite, marsali-spacer]
    label: the change of firm
    toldOffset: 513
    precision: month
    facts:
      - key: employer
        value: Baird and Muir
    recalls: [rab-workplace]

  - id: gym-burns-night
    dayOffset: 493
    title: Sandy is caught wincing by Zuleika at the gym's fundraiser
    detail: She watches him help Davie out of the taxi and asks him to raise his right arm.
      He offers to look at the tea urn instead.
    causedBy: [orlaith-first-bout]
    label: the gym fundraiser
    facts:
      - key: fintan-wife
        about: Fintan's wife
        value: Zuleika
        question: Who is Fintan married to?
      - key: taxi-spending
        value: 34 pounds

  - id: clock-stripped
    dayOffset: 499
    title: Sandy strips down his mother's clock after the damp stops it
    detail: The stamp on the backplate is not the name that he had read off the dial. He lays
      out the wheels in takeaway tubs left from an earlier craze of his.
    causedBy: [mould-behind-clock]
    label: the clock strip-down
    facts:
      - key: clock-maker
        value: Kienzle
        change: corrected
    recalls: [favourite-takeaway]

  - id: adapted-flat
    dayOffset: 525
    title: Sandy moves with Davie into an adapted housing association flat
    detail: Davie takes himself to the bathroom and locks the door, just because he can. The
      locomotive is somewhere under eleven boxes, so Sandy rings the inspector to put him off.
    causedBy: [mould-behind-clock, inspector-in-aisle]
    label: the move to the adapted flat
    photo: A wide doorway with no step, a spirit level lying across the threshold
    facts:
      - key: home-street
        value: Ardmory Avenue
      - key: boiler-test
        dueOffset: 560

  - id: old-notebooks
    dayOffset: 546
    title: Sandy unpacks his old fault notebooks and loses an evening to them
    detail: They run from his first repair alone to his last shift at the old firm. Davie finds
      a drawing that he did in one margin, of Sandy with a spanner for a nose.
    causedBy: [adapted-flat]
    label: the evening with the old notebooks
    toldOffset: 571
    precision: month
    facts:
      - key: solo-job
        value: Albany Hotel
        change: disputed
    recalls: [employer]

  - id: centre-closes
    dayOffset: 552
    title: Sandy settles Davie into another day centre after the council shuts his own
    detail: Davie keeps his coat on until he spots a badly glossed skirting board to disapprove
      of. Zuleika rings on her break to ask how it went, and about the arm.
    causedBy: [council-review-letter]
    label: Davie's change of day centre
    precision: week
    facts:
      - key: day-centre
        value: Rowanpark Hub
      - key: zuleika-workplace
        about: the hospital where Zuleika works
        value: Golden Jubilee
        question: Which hospital is Zuleika on the staff of?

  - id: wrong-lathe-belt
    dayOffset: 576
    title: Sandy finds that the belt he ordered does not fit his lathe
    detail: He scrapes the paint off the serial number and learns that he has had the model
      wrong for years. Nessie, whose new slippers and perm he pays for that afternoon, enjoys
      this enormously.
    causedBy: [marsali-spacer]
    label: the wrong lathe belt
    facts:
      - key: nessie-extras
        value: 71 pounds
      - key: lathe-model
        value: Myford ML7
        change: corrected

  - id: club-lease-doubt
    dayOffset: 588
    title: Sandy hears that the club may lose the lease on its track
    detail: The notice is read out while he is sharing out a brass order, and he costs a move
      to another club on the back of the invoice. He warns the others that he has switched chemists
      before and been sorry.
    causedBy: [rejoins-club]
    label: the meeting about the club's lease
    precision: month
    facts:
      - key: metal-supplier
        about: the supplier that Sandy buys brass stock from
        value: Macc Models
        question: Where does Sandy get the brass for his models?
      - key: metal-supplier
        value: Laidlaw Metals
        if:
          key: model-club
          value: Gryffe Valley Modellers
    recalls: [chemist]

  - id: books-scan
    dayOffset: 599
    title: Sandy drops a full kettle and books a scan for his shoulder
    detail: Davie points at him and says "Doctor", first go. Zuleika, told at the gym, says
      that the men where she grew up were just as thrawn.
    causedBy: [gym-burns-night, centre-closes]
    label: the dropped kettle
    facts:
      - key: zuleika-hometown
        about: the town where Zuleika grew up
        value: Stornoway
        question: Where was Zuleika brought up?
      - key: shoulder-scan
        about: Sandy's shoulder scan
        kind: plan
        dueOffset: 615
        question: When is Sandy getting his shoulder scanned?

unknowns:
  - key: the-weekly-charge-for-day-care-for-sandys-brothe
    about: the weekly charge for day care for Sandy's brother Davie
    decoy: 165 pounds
    question: How much does a week of day care cost for Sandy's brother Davie?

  - key: the-town-where-fintan-grew-up
    about: the town where Fintan grew up
    decoy: Stornoway
    question: Where was Fintan brought up?

  - key: the-test-centre-where-sandys-friend-rab-passed-h
    about: the test centre where Sandy's friend Rab passed his driving test
    decoy: Anniesland
    question: Where did Sandy's pal Rab get through his driving test?

  - key: sandys-yearly-model-engineering-club-subscriptio
    about: Sandy's yearly model engineering club subscription
    decoy: 57 pounds
    question: How much does Sandy pay a year to be in his model engineering club?
