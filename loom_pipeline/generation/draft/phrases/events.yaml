# What an event's teller says around the bible's own words. [a|b] stands for each of its choices.
# A phrase with no full stop runs on into the next.

dated: ["{title} {when}.", "{when}, {title}.", "{when} {title}."]
dated_first: ["{when}, {title}."]
dated_phrase: ["The big thing {when} was {title}.", "The main event {when} was {title}."]

lead:
  first:
    light: [
      "", "I have some news.", "Time for an update.", "Here's the latest.", "Guess what.",
      "Let me catch you up.", "Things have been happening.",
      ]
    heavy: [
      "", "It's been a hard stretch.", "I need to talk something through.", "I've had better times.",
      "I have some difficult news.",
      ]
  after_talk:
    light: [
      "Anyway, I have actual news.", "Now for what I came to tell you.",
      "That isn't really why I wrote, though.", "On to the real news.",
      "I do have some news, too.",
      ]
    heavy: [
      "I've been stalling, to be honest.", "That isn't really why I wrote.",
      "I've been working up to telling you something.", "There's something harder on my mind.",
      "I've been putting off the real news.",
      ]
  next:
    light: [
      "There's more.", "That isn't all.", "Another thing.", "And there's something else.",
      "I have other news too.", "While I think of it, more news.", "One more piece of news.",
      ]
    heavy: [
      "There's something harder, too.", "There's something else, and it isn't good.",
      "I have some difficult news as well.", "Now the hard part.",
      ]
  invited:
    light: [
      "I do have news.", "Funny you should ask.", "I have something to tell, as it happens.", "Well, here's the latest.",
      "I was hoping you'd ask.",
      ]
    heavy: [
      "Not the best, to be honest.", "It's been a hard stretch.", "I've been better.", "I'm glad you asked.",
      ]
  own:
    light: [
      "I have news of my own.", "My turn.", "Meanwhile, on my side.", "Things have been happening here too.",
      "Now for mine.",
      ]
    heavy: ["I have some hard news of my own.", "It's been difficult on my side.", "Mine is hard to say."]
  late: [
    "There's something I never told you.", "I've kept this to myself for a while.", "This is overdue.",
    "I should have mentioned this sooner.", "Here's something I left out at the time.",
    ]

to_facts: ["", "Well,", "So,", "By the way,", "Let me see.", "Oh, yes.", "Oh, and"]
next_fact: ["", "Also,", "Oh, and", "And", "Plus,"]
cause:
  - It all goes back to when {clause}.
  - I can trace it back to when {clause}.
  - One thing led to another after {clause}.
  - It came about after {clause}.
  - It follows on from when {clause}.
photo: [
  "Here's a picture.", "I took a photo.", "Look, I have a photo.", "Sending you a picture.",
  "See for yourself.",
  ]

feeling:
  good: [
    "[Honestly, |]I'm delighted.", "I keep catching myself smiling.", "Proud, mostly.",
    "It hasn't quite sunk in.", "Better than I expected.", "Lighter than I've felt in ages.",
    "Pleased, and a bit worn out.", "Quietly thrilled.", "Relieved as much as anything.",
    "I'm letting myself enjoy it.",
    ]
  plain: [
    "I'm still making up my mind about it.", "Mixed feelings, to be honest.", "It's a lot to get used to.",
    "Steady, on the whole.", "It depends when you ask me.", "I haven't had much time to think.",
    "It's been on my mind a fair bit.", "Calmer than I expected.", "I'm taking it as it comes.",
    "A bit tired, but managing.", "It still feels unfamiliar.",
    ]
  bad: [
    "Shaken, to be honest.", "I keep going over it.", "Tired, mostly.",
    "It's knocked me more than I let on.", "I've felt better.", "Frustrated, and a bit low.",
    "I'm trying to keep it in proportion.", "It comes and goes.", "I'm not sleeping well over it.",
    "I'm getting by.", "It's weighing on me.",
    ]
  grave: [
    "Numb, mostly.", "It doesn't feel real yet.", "It comes in waves.", "I don't really have words for it.",
    "I'm just going through the motions.", "I keep forgetting and then remembering.", "I'm exhausted.",
    "Everything feels very far away.", "I hold together until it gets quiet.",
    "It's heavier than I expected.", "I hardly know.",
    ]
next_step:
  - I still need to [work out what comes next|tell a few people|sort out the practical side|catch up on sleep|think it through properly].
  - I'm going to [take things slowly for a bit|write it all down|talk it over with someone].
  - "[It helps to say it out loud.|That's where I am, anyway.|Ask me again in a while.|Thanks for asking.|So there it is.]"

# Added to a turn whose news an earlier event has already put in the same words.
aside:
  first:
    - "[I know|I realise|Admittedly,|I suppose] [this sounds familiar|we've been here before|you've heard something like this|this rings a bell|it's a familiar story]."
    - "[Here we are again.|Life repeats itself.|Round it comes again.]"
  second: [
    "[Still, |Even so, |Anyway, ][I wanted you to know|it seemed worth saying|there it is|it's on my mind|that's how things stand|it matters to me].",
    ]

before_asking:
  first: ["", "Now,", "Okay,", "Right,", "Actually,", "Oh, and", "Before I forget,"]
  second: [
    "I [could use|would welcome|wanted] your [help|input|take] [here|on something].",
    "I have a question for you.",
    ]
