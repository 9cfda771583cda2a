# The frames around small talk. [a|b] stands for each of its choices.

hello:
  first: ["Hello, I'm {name}.", "Hi there, I'm {name}.", "Hi, it's {name}."]
  again: ["", "Hi.", "Hello again.", "Me again.", "Hi there.", "Hey.", "Back again."]
  friend: ["Hi {name}.", "{name}, hello.", "Hey {name}.", "Hello, {name}.", "Hey, it's me."]

first:
  - "[Quick|Small|Everyday|Practical|Random|Boring|Minor|Silly] [question|query|one|thing][| for you| to start with]."
  - "[I could use|I need|I'm after|I'd like] [a hand|some advice|a second opinion|a tip][| here| on something small]."
change:
  - "[|Oh, and |Right, |Okay, |Also, |Now, ][something unrelated|a different subject|a small thing|a change of topic|a practical question|one for the everyday pile][| while I'm here| before I forget]."
answer:
  - "[|Ah, |Right, |Okay, |Hmm, |Oh, |Well, |Sure, ][good question.|happy to help.|that's a common one.|let me think.|I know this one.|here's what works.|that comes up a lot.|there's a way.|here's a thought.|fair question.|I have a suggestion.|that's doable.|let's see.|try this.]"
follow:
  - "[|Oh, |Ah, |Okay, |Right, |Huh, |Thanks, |Good, ][that makes sense.|that's helpful.|I can do that.|worth a try.|simple enough.|I hadn't thought of that.|noted.|fair enough.|that sounds manageable.|I like that.|useful.|good tip.|I'll try it.|understood.]"
# A real agent may have said anything, so these react to nothing.
follow_blind:
  - "[|Oh, and |Also, |Okay, |Right, |Sorry, ][one more|another|a related|a follow-up|a second|a smaller] [question|thing|point]."
answer_again:
  - "[|Ah, |Right, |Okay, |Hmm, |Oh, |Well, |Mm, ][good point.|fair thing to ask.|I wondered if you'd ask.|that's the other half of it.|people often ask that.|worth asking.|let me see.|here's my view.|I'd keep it simple.|in short.|that one's easier.|since you ask.|reasonable question.|briefly.]"

invite:
  first: [
    "It's been a while.", "I was just thinking of you.", "All quiet here.", "Just checking in.",
    "Nothing much to report at my end.", "I have a spare moment.", "I've put my feet up at last.",
    "I wanted to hear from you.", "I owe you a message.", "Thought I'd say hello.",
    "I'm overdue a catch-up.",
    ]
  second: [
    "How are things?", "What's new with you?", "How have you been?", "Any news?", "What's been going on?",
    "How's life?", "How are you getting on?", "What have I missed?", "How's everything?",
    "Anything happening?", "How are things at your end?", "What's the latest?", "How's it all going?",
    ]
hand_over:
  first: [
    "[Anyway, enough|But enough|Enough] [about me|of my affairs|from me].", "That's me.",
    "I've talked enough.",
    ]
  second: [
    "How are things with you?", "What's new with you?", "How have you been?", "Any news at your end?",
    "What's been going on with you?", "How's your life?", "How are you getting on?", "What have I missed?",
    "How's everything with you?", "Anything happening your way?", "How about you?", "What's your latest?",
    "How's it going for you?",
    ]

look_back:
  own:
    recall: [
      "[I was thinking about|I keep going back to|Something reminded me of|My mind keeps drifting to|I found myself remembering] [when|the time] {clause}.",
      "Do you remember when {clause}?",
      ]
    light: [
      "It already feels a while back.", "I didn't know what I was in for.", "A lot has followed from that.",
      "It's funny how things add up.", "I see it a bit differently now.", "It seemed so big at the time.",
      "So much has happened since.",
      ]
    heavy: [
      "It still catches me out.", "I haven't quite shaken it.", "It's stayed with me.",
      "I understand it a little better now.", "It doesn't take much to bring it back.",
      "I'm still working through it.", "That was a hard patch.",
      ]
  own_reply:
    light: [
      "[I remember.|I do remember that.|You told me about that.] [You've come a fair way since.|Things look different with some distance.|A lot has happened in between.]",
      "That does feel a way off now.", "It's good to take stock.",
      ]
    heavy: [
      "[I remember.|I haven't forgotten.|Of course.] [Things like that don't leave on schedule.|It makes sense that it comes back.|That was a lot to go through.]",
      "That was hard on you.", "Some things take a long time to settle.",
      ]
    then: [
      "", "It's worth looking back sometimes.", "You only see the shape of things afterwards.",
      "I'm glad you brought it up.", "Funny what comes back to us.", "It's all part of the same story.",
      "Talk about it whenever you like.",
      ]
  other:
    recall: [
      "[I was thinking about|I keep going back to|Something reminded me of|I meant to ask about|I've been wondering about] [when|the time] {clause}.",
      "I haven't forgotten that {clause}.",
      ]
    light: &how [
      "How has it been since?", "How does it look from here?", "How do you feel about it now?",
      "Has the dust settled?", "Is it still on your mind?", "Where are you with that?",
      "How is all that going?",
      ]
    heavy: *how
  other_reply:
    light: [
      "[It's become part of the furniture|I've mostly got used to it|It's ticking along|I think about it less than I did|It's settled down][, really|, on the whole].",
      "It feels a long way back.",
      ]
    heavy: [
      "[It still stings|It comes and goes|I'm getting there slowly|It's a little easier|I still think about it][, to be honest|, if I'm truthful].",
      "I'm managing.",
      ]
    then: [
      "Thanks for asking.", "It's kind of you to remember.", "You don't miss much.", "I'm glad you asked.",
      "Trust you to remember.", "Nobody else has asked.", "I'll tell you if that changes.",
      ]

near_miss:
  who: [
    "[Someone|A stranger|Some chatty soul] [in the queue|at the next table|in the waiting room|on the stairs]",
    "A friend of a friend",
    ]
  what: [
    "{who} [told me all about|went on at length about|was fretting about|wanted my opinion on|kept talking about|was complaining about|gave me a long speech on] {about}.",
    ]
  ask: [
    "Why do people tell me these things?", "I had no idea what to say.", "I mostly nodded.",
    "What do you say to that?", "I never got a word in.",
    ]
near_miss_reply:
  first: ["Ha.", "Oh dear.", "That happens.", "I can imagine.", "Poor you.", "Classic.", "Well."]
  second: [
    "[People mostly want|They probably wanted|Most of us just want] [to be heard|an audience|to think out loud].",
    "You must have a listening face.", "Strangers are easy to talk to.",
    ]
  third: [
    "[Nodding is|A bit of sympathy is|Listening is] [usually enough|all it takes|a kindness].",
    "No advice needed.", "It's their puzzle to solve.", "You can leave it with them.",
    "Their situation is their own.",
    ]

goodbye:
  turn: ["", "Right,", "Okay,", "Anyway,", "Well,", "All right,", "So,"]
  leave: [
    "I'd better go.", "I should get on.", "That's me for now.", "Time I got moving.", "I'll leave it there.",
    "I have to run.", "I'll let you go.", "I'm going to log off.", "That's enough from me.",
    "I'll stop there.", "I'm off.",
    ]
  light: [
    "Thanks!", "Talk soon.", "Thanks for the chat.", "Bye for now.", "Until next time.", "This was useful.",
    "More soon.", "Speak later.", "Thanks as ever.", "I'll be back.", "Cheers.", "Good to talk.",
    "Much appreciated.",
    ]
  heavy: [
    "Thanks for listening.", "It helped to say it.", "Thank you for being there.", "I needed that.",
    "Thanks for hearing me out.", "I feel a little steadier.", "I'll write when I can.", "Thank you.",
    "It's good to have told someone.", "I appreciate it.", "Thanks for your patience.", "That helped a bit.",
    "I'm glad I said something.",
    ]
farewell:
  turn: ["", "Of course.", "Okay.", "All right.", "Sure.", "No problem.", "Right you are."]
  light: [
    "Good to hear from you.", "I enjoyed that.", "Always a pleasure.", "Off you go.",
    "Thanks for stopping by.", "It was good to talk.", "Hope the rest goes smoothly.",
    "Don't work too hard.", "Glad we talked.", "Good luck with it all.", "Drop in any time.",
    ]
  heavy: [
    "I'm glad you told me.", "Look after yourself.", "You know where I am.", "Go gently.",
    "Write whenever you need to.", "Rest if you can.", "You're not on your own.", "I'll be thinking of you.",
    "Be kind to yourself.", "There's no hurry with any of it.", "I'm here any time.",
    ]
  last: [
    "", "Take care.", "Goodbye for now.", "Write soon.", "Stay well.", "Till then.", "Bye.",
    "Keep in touch.", "All the best.", "See you.", "Mind how you go.", "Let me know how you are.",
    "So long.",
    ]
