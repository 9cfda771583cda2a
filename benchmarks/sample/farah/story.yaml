# Written by a model, with seed 3, from this premise: A court interpreter in Montreal raises
# twins alone while she retrains as a mediator
# Keep this file out of training data. Canary: loom:6d0866c2-f1dc-5013-8996-2fd8edf528e1

persona:
  name: Farah Nassar
  summary: A 41-year-old Arabic, French and English court interpreter in Montreal who is raising
    twins alone while she retrains as a mediator. She is quick, dry and fussy about the exact
    word, and will report what everyone else said verbatim before admitting to an opinion
    of her own.
  pronouns: she/her
startDate: '2024-10-14'
timezone: America/Toronto
licence: MIT
settings:
  filler: 250
  types: [hard, fact, update, unknown]
  window: 10
  turns: 12
  maxEvents: 1
turnSpread: 0.5

people:
  - name: Ovide
    summary: An unhurried, talkative man of seventy whom Farah knows from around the neighbourhood.
    pronouns: he/him

  - name: Roxane
    summary: A brisk, funny woman in her late thirties whom Farah knows through a neighbourhood
      acquaintance.
    pronouns: she/her

  - name: Tiago
    summary: A soft-spoken optimist who undercharges everyone, and whom Farah knows through
      friends of friends.
    pronouns: he/him

  - name: Guerline
    summary: A commanding, generous woman whom Farah knows by word of mouth.
    pronouns: she/her

  - name: Zohra
    summary: An exacting woman who sends very long voice notes, and whom Farah knows through
      other parents.
    pronouns: she/her

  - name: Sami
    summary: Farah's son, the quieter twin, who notices everything and draws metro maps.
    pronouns: he/him

  - name: Nour
    summary: Farah's daughter, the louder twin, who cross-examines every house rule.
    pronouns: she/her

  - name: Widad
    summary: Farah's proud widowed mother in Laval, who remembers everything differently.
    pronouns: she/her

  - name: Maude
    summary: Farah's frank, overbooked friend from their university days.
    pronouns: she/her

topics:
  - Arabic equivalents for bail terms
  - reframing an accusation neutrally
  - false friends in legal French
  - nut-free school lunches
  - refereeing fights between twins
  - Quebec self-employment tax instalments
  - houseplants beside winter radiators
  - drafting a mediation summary
  - keeping the twins' Arabic alive
  - cheap pedagogical day outings
  - unwinding after difficult testimony
  - sight-reading an alto line

events:
  - id: practicum-begins
    dayOffset: 0
    title: Farah starts her mediation practicum
    detail: She arrives late after letting Ovide in to deal with a dripping tap. Shown to her
      assigned room, she automatically takes the chair slightly behind the parties and has to
      be asked to come to the table.
    label: the first day of the practicum
    facts:
      - key: practicum-host
        about: the organisation that hosts Farah's mediation practicum
        value: Centre Entre-Deux
        question: Where does Farah do her mediation placement?
      - key: home-handyman
        about: the handyman who does Farah's home repairs
        value: Ovide
        question: Who fixes things around Farah's home?
      - key: mediation-room
        about: the room assigned to Farah for mediation sessions
        value: Salle Papineau
        dependsOn: practicum-host
        question: Which room does Farah mediate in?

  - id: agency-renewal
    dayOffset: 20
    title: Farah renews her contract with the interpreting agency
    detail: She corrects two anglicisms in it before signing, then gets locked out of the booking
      portal. She spends forty minutes on hold picking dead leaves off her favourite plant.
    label: the agency contract renewal
    precision: week
    facts:
      - key: interpreting-agency
        about: the agency that books Farah's interpreting work
        value: Agence Verbatex
        question: Which agency does Farah get her court jobs through?
      - key: favourite-houseplant
        about: Farah's favourite houseplant
        kind: preference
        value: Arabian jasmine
        question: Which houseplant does Farah like best?
      - key: booking-id
        about: Farah's ID on the interpreter booking portal
        value: AR-4172
        dependsOn: interpreting-agency
        question: What ID does Farah log in with to accept bookings?

  - id: alley-winter-wrap
    dayOffset: 42
    title: Farah pays for burlap to wrap the shrubs in the green alley
    detail: Ovide holds the twine and explains how much worse the wind was where he grew up.
      She catches three words of his French that are in none of her dictionaries.
    label: the shrub-wrapping in the alley
    photo: A row of shrubs tied up in burlap, one wearing a child's lost mitten
    facts:
      - key: green-alley-spending
        about: Farah's spending on the neighbourhood's green alley project
        kind: amount
        value: 37 dollars
        question: How much has Farah put into the green alley project in total?
      - key: ovide-hometown
        about: the town where Ovide grew up
        value: Caraquet
        question: Where is Ovide from?

  - id: supper-surrender
    dayOffset: 68
    title: Farah burns a pot of lentils and starts ordering weekly suppers
    detail: She was reading about active listening and did not hear the timer. Guerline arrives
      with a stack of containers, inspects the fridge and orders her to eat the house specialty
      sitting down.
    causedBy: [practicum-begins]
    label: the night of the burnt lentils
    precision: week
    facts:
      - key: supper-cook
        about: the cook who makes Farah's weekly batch of suppers
        value: Guerline
        question: Who does Farah buy her weekly suppers from?
      - key: guerline-signature-dish
        about: Guerline's signature dish
        value: soupe joumou
        question: What dish is Guerline known for?

  - id: late-invoice-paid
    dayOffset: 78
    title: Farah puts an overdue court payment toward her line of credit
    detail: Feeling solvent for a quarter of an hour, she answers Maude's Christmas card by
      phone. It takes two calendars and eleven proposals to settle on a dinner.
    causedBy: [agency-renewal]
    label: the Christmas call with Maude
    facts:
      - key: credit-line-repayments
        about: Farah's repayments on her line of credit
        kind: amount
        value: 415 dollars
        question: How much has Farah paid back on her line of credit in total?
      - key: maude-dinner
        about: Farah's reunion dinner with Maude
        kind: plan
        dueOffset: 186
        question: When is Farah having dinner with Maude?

  - id: frozen-pipe
    dayOffset: 95
    title: Farah wakes to a frozen kitchen pipe
    detail: Ovide thaws it with her hair dryer while narrating his entire working life. Sami
      hands him a metro map to check, and he takes the job seriously.
    label: the frozen pipe
    precision: week
    facts:
      - key: ovide-former-employer
        about: the company that Ovide retired from
        value: Canadian Pacific
        question: Which company did Ovide work for before retiring?

  - id: notes-in-the-fort
    dayOffset: 119
    title: Farah gives up studying at home after the twins build a fort with her course binders
    detail: Nour argues that nothing on the table was marked as reserved. At her chosen desk
      across town, Farah uses the first quiet hour to register for a legal terminology exam.
    causedBy: [practicum-begins]
    label: the binder fort
    precision: month
    photo: A blanket fort held down by course binders, with a misspelled no-entry sign
    facts:
      - key: study-place
        about: the place where Farah does her mediation coursework
        value: Grande Bibliothèque
        question: Where does Farah go to study?
      - key: terminology-exam
        about: Farah's legal terminology exam
        kind: plan
        dueOffset: 147
        question: When does Farah sit her legal terminology exam?

  - id: lease-renewed
    dayOffset: 144
    title: Farah renews her lease despite a petition from Nour
    detail: The petition demands separate bedrooms and bears Sami's signature in Nour's handwriting.
      Farah makes the management put her parking stall in writing, since the draft says only
      'a space'.
    label: the lease renewal
    precision: week
    facts:
      - key: home-building
        about: the building where Farah and the twins live
        value: Le Castelnau
        question: Which building does Farah live in?
      - key: parking-stall
        about: Farah's parking stall at home
        value: stall B-14
        dependsOn: home-building
        question: Which parking stall does Farah have at home?

  - id: trial-runs-over
    dayOffset: 151
    title: Farah takes on a long trial and uses the first cheque to pay down her credit line
    detail: The sittings swallow the evening she had saved for Maude, so they move the dinner.
      Maude says 'of course', which Farah can translate three ways, none of them good.
    causedBy: [agency-renewal, late-invoice-paid]
    label: the booking for the long trial
    facts:
      - key: credit-line-repayments
        value: 268 dollars
      - key: maude-dinner
        dueOffset: 170

  - id: joins-choir
    dayOffset: 168
    title: Farah joins a neighbourhood choir
    detail: After a day of saying 'I' on behalf of a man accused of fraud, she walks into an
      open rehearsal. They put her with the altos and sign out a numbered folder full of someone
      else's pencilled breaths.
    causedBy: [trial-runs-over]
    label: Farah's first ever choir rehearsal
    precision: month
    facts:
      - key: farah-choir
        about: the choir that Farah sings in
        value: Chorale Zéphyr
        question: Which choir does Farah belong to?
      - key: music-folder-number
        about: the number of the sheet-music folder on loan to Farah
        value: folder 46
        dependsOn: farah-choir
        question: Which sheet-music folder is signed out to Farah?

  - id: parking-sublet
    dayOffset: 193
    title: Farah sublets her parking stall in the daytime to a dental hygienist
    detail: She drafts a two-page agreement for a woman who expected a handshake. The hygienist
      spots the interpreting headset on the dashboard and asks where she could get one.
    causedBy: [lease-renewed]
    label: the parking deal with the hygienist
    toldOffset: 260
    precision: month
    facts:
      - key: parking-sublet-income
        about: the monthly sum that Farah gets for subletting her parking in the daytime
        value: 95 dollars
        dependsOn: parking-stall
        question: How much a month does Farah get for lending out her parking by day?
      - key: headset-shop
        about: the shop where Farah bought her interpreting headset
        value: Moog Audio
        question: Where did Farah buy her interpreting headset?

  - id: sinus-clinic
    dayOffset: 199
    title: Farah finally takes a neglected sinus infection to a walk-in clinic
    detail: She fills in the allergy box from memory. In the waiting room, a poster for another
      choir has her deciding how she would warm up if she ever defected.
    causedBy: [joins-choir]
    label: the walk-in visit for her sinuses
    facts:
      - key: antibiotic-allergy
        about: the antibiotic that Farah is allergic to
        value: azithromycin
        question: Which antibiotic gives Farah an allergic reaction?
      - key: vocal-warm-up
        about: the warm-up that Farah does before singing
        value: maqam scales
        if:
          key: farah-choir
          value: Ensemble Andalou
        question: How does Farah warm up her voice for singing?

  - id: plant-on-the-landing
    dayOffset: 212
    title: Farah takes in a potted tree that Roxane has no light for
    detail: Ovide makes the introductions while Roxane carries it upstairs alone, telling him
      not to help. By evening it has the best window and has displaced Farah's previous favourite.
    causedBy: [frozen-pipe]
    label: the arrival of the potted tree
    toldOffset: 237
    precision: month
    photo: A small glossy-leaved tree in a cracked pot, taking up most of a kitchen window
    facts:
      - key: ovide-daughter
        about: Ovide's daughter
        value: Roxane
        question: What is Ovide's daughter called?
      - key: favourite-houseplant
        value: Meyer lemon

  - id: supper-handover
    dayOffset: 220
    title: Farah switches her supper order to Zohra when Guerline gives up the work
    detail: Guerline announces that her knees have resigned and collects every last lid. Zohra
      accepts the order in a seven-minute voice note, four minutes of it on reheating.
    causedBy: [supper-surrender]
    toldOffset: 256
    precision: week
    facts:
      - key: supper-cook
        value: Zohra

  - id: tax-refund
    dayOffset: 243
    title: Farah gets a tax refund and makes a payment on her line of credit
    detail: The tuition credit has come through, in a letter that calls her Monsieur. On the
      way home from the bank she is waylaid by the alley committee and pays for a load of compost.
    causedBy: [practicum-begins, alley-winter-wrap]
    label: the tax refund
    facts:
      - key: credit-line-repayments
        value: 732 dollars
      - key: green-alley-spending
        value: 83 dollars

  - id: caught-warming-up
    dayOffset: 265
    title: Farah is caught doing her vocal warm-up in the car by a judge
    detail: She is halfway through a bad parallel park before a summer rehearsal when he stops
      on the sidewalk to watch. She lowers the window and blames her driving school.
    causedBy: [joins-choir]
    label: the parallel park in front of the judge
    precision: week
    facts:
      - key: vocal-warm-up
        value: straw phonation
      - key: driving-school
        about: the school where Farah learned to drive
        value: Tecnic
        question: Which driving school taught Farah?

  - id: coop-waiting-list
    dayOffset: 281
    title: Farah joins a housing co-op's waiting list after an appraiser tours her building
    detail: He says 'purely routine' three times, which in her experience is twice too many.
      She re-enrols the twins in their after-school program and works out where they would go
      instead if the move came off.
    causedBy: [lease-renewed]
    label: the appraiser's visit
    facts:
      - key: after-school-program
        about: the after-school program that Farah's twins attend
        value: Patro Villeray
        question: Where do Farah's twins go after school?
      - key: after-school-program
        value: Maison des Lucioles
        if:
          key: home-building
          value: Coop Les Hirondelles

  - id: essay-read-aloud
    dayOffset: 286
    title: Farah reads the opening of her childhood essay to Widad and starts a quarrel
    detail: Widad disputes the title, the weather and the colour of the taxi, then announces
      palpitations. Roxane, phoned on her break at the hospital, asks a few questions and observes
      that the patient is shouting very well.
    label: the quarrel over the essay's opening
    toldOffset: 326
    precision: month
    facts:
      - key: essay-title
        about: the working title of Farah's essay about her childhood
        value: Two Suitcases Each
        question: What is Farah calling her childhood essay?
      - key: roxane-workplace
        about: the hospital where Roxane works
        value: Maisonneuve-Rosemont
        question: Which hospital employs Roxane?

  - id: study-move-and-oud
    dayOffset: 306
    title: Farah moves her studying to a spot nearer home
    detail: The trip downtown was eating half her child-free hours. She celebrates the saving
      in fares by buying an oud she cannot afford, and hides the receipt in her ethics textbook.
    causedBy: [notes-in-the-fort, joins-choir]
    label: the change of study spot
    toldOffset: 355
    precision: month
    facts:
      - key: study-place
        value: Café Larue
      - key: oud-price
        about: the price that Farah paid for her oud
        value: 2340 dollars
        question: How much did Farah's oud cost?

  - id: alley-corn-roast
    dayOffset: 330
    title: Farah meets Tiago at the alley corn roast
    detail: Roxane brings him over, then hears Farah's allergy story and makes her open her
      pharmacy record on the spot. Farah has been naming the wrong drug, and Tiago tactfully
      goes on shucking.
    causedBy: [sinus-clinic, plant-on-the-landing]
    label: the alley corn roast
    facts:
      - key: roxane-husband
        about: Roxane's husband
        value: Tiago
        question: Who is Roxane married to?
      - key: antibiotic-allergy
        value: clindamycin
        change: corrected

  - id: peace-offering-plant
    dayOffset: 338
    title: Farah receives a plant from Widad in place of an apology
    detail: It comes in a labneh tub with no comment, and is her favourite before she has got
      it home from Laval. She replies in the same dialect by fixing a day for them to visit
      the botanical garden.
    causedBy: [essay-read-aloud]
    label: Widad's peace offering
    precision: week
    photo: One thick green leaf standing upright in a labneh tub
    facts:
      - key: favourite-houseplant
        value: hoya kerrii
      - key: mother-garden-outing
        about: Farah's outing to the botanical garden with her mother
        kind: plan
        dueOffset: 388
        question: When is Farah taking her mother to the botanical garden?

  - id: birth-record-photocopy
    dayOffset: 350
    title: Farah digs out a photocopy of her birth record to settle a point in the essay
    detail: The clerk's handwriting runs under a fiscal stamp, but she reads off the district
      with professional confidence. The same drawer yields the twins' swimming badges, and she
      works out where lessons would go if their afternoons moved.
    causedBy: [coop-waiting-list, essay-read-aloud]
    label: the hunt for the birth record
    precision: month
    facts:
      - key: registered-birthplace
        about: the civil registry district on Farah's Lebanese birth record
        value: Zgharta
        question: Which registry district does Farah's birth record give?
      - key: twins-swimming-pool
        about: the pool where Farah's twins take swimming lessons
        value: Bain Morgan
        if:
          key: after-school-program
          value: Maison des Lucioles
        question: Where do Farah's twins learn to swim?

  - id: widad-cancels
    dayOffset: 362
    title: Farah gets a call from Widad cancelling the garden outing
    detail: Widad has learned that the essay is still being written and declines to be 'taken
      for a walk and quoted'. Farah hears this in Tiago's shop, holding Nour's bent front wheel.
    causedBy: [essay-read-aloud, peace-offering-plant]
    label: Widad's call at the bike shop
    facts:
      - key: tiago-shop
        about: the bicycle shop that Tiago runs
        value: Cycles Sardinha
        question: What is Tiago's bike shop called?
      - key: mother-garden-outing
        change: cancelled

  - id: choir-defection
    dayOffset: 381
    title: Farah changes choirs when rehearsals shift onto her class night
    detail: The new director hears her pronounce one line and hands her a solo. She is fairly
      sure that it was awarded for consonants.
    causedBy: [joins-choir, sinus-clinic]
    label: the switch to her second choir
    toldOffset: 402
    precision: month
    facts:
      - key: farah-choir
        value: Ensemble Andalou
      - key: assigned-solo
        about: the solo that Farah has been assigned
        value: Lamma Bada Yatathanna
        dependsOn: farah-choir
        question: Which song is Farah down to sing solo?

  - id: laptop-ban
    dayOffset: 390
    title: Farah goes back to her former study spot after a laptop ban
    detail: The sign announcing it has a mistake in each language. Back at her old desk she
      shuts out a sniffler with her interpreting headset, and gives the shop that sold it silent
      credit.
    causedBy: [study-move-and-oud]
    label: the laptop ban
    precision: week
    facts:
      - key: study-place
        value: Grande Bibliothèque
      - key: headset-shop
        value: Bureau en Gros
        change: disputed

  - id: two-meetings
    dayOffset: 395
    title: Farah learns that the centre's grant is in doubt on her way to an appointment for
      Sami
    detail: She settles on a fallback placement and what she would specialise in there before
      the metro reaches their stop. When the psychologist gives the diagnosis, she catches herself
      putting it into Arabic for nobody.
    causedBy: [practicum-begins]
    label: the grant warning
    facts:
      - key: mediation-specialty
        about: the kind of case that Farah concentrates on as a trainee mediator
        value: inheritance disputes
        if:
          key: practicum-host
          value: Cabinet Concordance
        question: What sort of cases does Farah focus on in mediation?
      - key: sami-diagnosis
        about: the diagnosis given to Farah's son Sami
        value: trichotillomania
        question: What was Farah's son Sami diagnosed with?

  - id: quoted-at-lunch
    dayOffset: 410
    title: Farah hears a confidence of hers repeated at a family lunch
    detail: Nour delivers it word for word, with the pauses, and there is no doubt where she
      gets that from. Farah stares at Widad's windowsill, misses the plant she once loved best,
      and resolves to tell everyone less.
    label: Nour's indiscretion at lunch
    precision: week
    facts:
      - key: oud-price
        change: forgotten
    recalls: [favourite-houseplant]

  - id: essay-retitled
    dayOffset: 424
    title: Farah retitles her essay after Widad returns it marked in red
    detail: The only paragraph left standing is about their courtyard, so the title comes from
      there. She makes the change during a shouting match at rehearsal, and also picks out a
      refuge choir and where she would eat on its nights.
    causedBy: [widad-cancels, choir-defection]
    label: Widad's red-pen edit
    precision: month
    photo: A typed page almost buried under red Arabic handwriting
    facts:
      - key: essay-title
        value: Bitter Orange Season
      - key: rehearsal-night-supper
        about: the place where Farah grabs supper on rehearsal nights
        value: Pho Lien
        if:
          key: farah-choir
          value: Les Voix Nomades
        question: Where does Farah eat on rehearsal nights?

  - id: snowbank-supper
    dayOffset: 438
    title: Farah gets the car stuck in a snowbank outside Zohra's
    detail: She rocks it free exactly as her driving school taught her, with Zohra's best dish
      belted into the passenger seat. Zohra calls from the balcony that the broth must stay
      level.
    causedBy: [supper-handover]
    toldOffset: 497
    precision: week
    facts:
      - key: zohra-signature-dish
        about: Zohra's signature dish
        value: chicken rechta
        question: What dish is Zohra known for?
      - key: driving-school
        value: Morty's
        change: disputed

  - id: first-settlement
    dayOffset: 446
    title: Farah steers a mediation to an agreement for the first time
    detail: It is her usual sort of file, but this time she interrupts someone and survives.
      Tiago, told on the sidewalk, fetches a liqueur from the island where he was born and pours
      it into thermos lids.
    causedBy: [practicum-begins]
    label: Farah's first settlement
    facts:
      - key: tiago-birth-island
        about: the island where Tiago was born
        value: Terceira
        question: Which island does Tiago come from?
      - key: mediation-specialty
        value: landlord-tenant disputes

  - id: workshop-agreed
    dayOffset: 459
    title: Farah agrees to give a workshop for junior interpreters
    detail: She complains so precisely about a beginner's rendering of 'undertaking' that the
      coordinator opens a calendar. Her outline goes on the back of course notes still ringed
      with coffee from her previous study spot.
    causedBy: [agency-renewal]
    label: the invitation to teach the juniors
    facts:
      - key: junior-interpreter-workshop
        about: Farah's workshop for junior interpreters
        kind: plan
        dueOffset: 507
        question: When is Farah's workshop for junior interpreters?
    recalls: [study-place]

  - id: original-record
    dayOffset: 478
    title: Farah sees the original of her birth record and loses an argument to Widad
    detail: Out of its biscuit tin, it plainly shows a different district from the one she read
      on the photocopy. She eats her usual rehearsal-night supper with her coat on, composing
      the smallest possible concession.
    causedBy: [birth-record-photocopy, essay-retitled]
    label: the opening of Widad's biscuit tin
    precision: week
    facts:
      - key: registered-birthplace
        value: Koura
        change: corrected
      - key: rehearsal-night-supper
        value: Boustan

  - id: handouts-astray
    dayOffset: 487
    title: Farah chases a courier who cannot work her buzzer
    detail: She catches him at the corner in her slippers and takes delivery of the workshop
      handouts. Upstairs, an email says that the room is double-booked and the workshop has
      been moved.
    causedBy: [workshop-agreed]
    label: the courier chase
    facts:
      - key: buzzer-number
        about: Farah's buzzer number
        value: buzzer 2608
        dependsOn: home-building
        question: What do visitors dial to buzz Farah?
      - key: junior-interpreter-workshop
        dueOffset: 542

  - id: choir-splits
    dayOffset: 513
    title: Farah joins another choir after failing to mediate the feud in hers
    detail: She summarises both camps so accurately that each finally grasps how badly it has
      been insulted. That night she retitles her essay with the words Widad used at the border,
      the first time Farah had to speak for somebody else.
    causedBy: [choir-defection, essay-retitled]
    label: the choir split
    precision: week
    facts:
      - key: farah-choir
        value: Les Voix Nomades
      - key: essay-title
        value: Tell the Officer

  - id: plough-damage
    dayOffset: 531
    title: Farah pays for new planter boards when the thaw reveals the plough's work in the
      alley
    detail: She carries them back from the twins' swimming lesson, with a wet-haired child at
      the far end. Nour wants to know whether the city can be sued.
    causedBy: [alley-winter-wrap, tax-refund]
    label: the alley planter repair
    photo: A flattened wooden planter emerging from grey snow, two swim bags beside it
    facts:
      - key: green-alley-spending
        value: 59 dollars
      - key: twins-swimming-pool
        value: Piscine Saint-Roch

  - id: workshop-delivered
    dayOffset: 542
    title: Farah gives her workshop for junior interpreters
    detail: Asked what she herself thinks about a hard case, she answers without quoting anybody.
      Zohra, dropping off food, corrects an Arabic handout and backs the correction with an
      account of her university years.
    causedBy: [workshop-agreed, handouts-astray]
    label: the workshop for junior interpreters
    facts:
      - key: junior-interpreter-workshop
        change: done
      - key: zohra-university
        about: the city where Zohra went to university
        value: Tlemcen
        question: In which city did Zohra do her degree?

  - id: moving-day
    dayOffset: 555
    title: Farah moves into a unit with a bedroom for each twin
    detail: Ovide supervises while Roxane and Tiago do the carrying. At midnight she finds both
      children asleep on Sami's floor, which Nour later says was without prejudice.
    causedBy: [lease-renewed, coop-waiting-list]
    label: the move
    toldOffset: 594
    precision: week
    photo: Two bedroom doors, one with a hand-drawn metro map and one with visiting hours
    facts:
      - key: home-building
        value: Coop Les Hirondelles

  - id: practicum-transfer
    dayOffset: 577
    title: Farah transfers her practicum when the centre's grant runs out
    detail: Every one of her logged hours is accepted, after a recount that she requests herself.
      In the logbook she finds an early draft of her essay under a discarded title, with hardly
      an 'I' in it.
    causedBy: [two-meetings]
    label: the practicum transfer
    toldOffset: 597
    precision: month
    facts:
      - key: practicum-host
        value: Cabinet Concordance
    recalls: [essay-title]

  - id: overheard-at-the-bank
    dayOffset: 586
    title: Farah overhears another parent's private business in the bank queue
    detail: She is there to pay down her line of credit, and gets the whole story from two people
      who were plainly sworn to secrecy. She walks home wishing that she had been more sparing
      with a confidence herself.
    label: the gossip in the bank queue
    facts:
      - key: credit-line-repayments
        value: 547 dollars
      - key: sami-diagnosis
        change: forgotten

  - id: rival-agency-offer
    dayOffset: 599
    title: Farah gets an approach from a rival agency
    detail: Someone from her workshop passed on her name, and the call comes while she is invoicing
      at a table she misses having under the old building's kitchen window. She sets out both
      sides fairly and decides only which software she would use if she went.
    causedBy: [workshop-delivered]
    label: the rival agency's call
    facts:
      - key: invoicing-software
        about: the software that Farah uses for invoicing
        value: FreshBooks
        question: What does Farah make her invoices in?
      - key: invoicing-software
        value: Momenteo
        if:
          key: interpreting-agency
          value: Interprètes Boréal
    recalls: [home-building]

unknowns:
  - key: the-monthly-fee-that-farah-pays-for-her-parking
    about: the monthly fee that Farah pays for her parking
    decoy: 95 dollars
    question: How much a month does Farah pay for her own parking?

  - key: the-shop-where-farah-bought-her-oud
    about: the shop where Farah bought her oud
    decoy: Moog Audio
    question: Where did Farah buy her oud?

  - key: the-antibiotic-that-farahs-mother-is-allergic-to
    about: the antibiotic that Farah's mother is allergic to
    decoy: clindamycin
    question: Which antibiotic gives Widad an allergic reaction?

  - key: the-hospital-where-farahs-twins-were-born
    about: the hospital where Farah's twins were born
    decoy: Maisonneuve-Rosemont
    question: Where did Farah give birth to the twins?
