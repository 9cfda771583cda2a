# What the listener says. Deck sizes that share no factor are used in full: see phrasebook.py.

opening:
  good: [
    "Oh, that's good news!", "That's wonderful.", "How lovely!", "Oh, brilliant.",
    "I'm so glad to hear that.", "That's great!", "What good news.", "Well, that's cheering.",
    "Oh, excellent!", "That's made me smile.", "Wonderful!", "I love hearing that.",
    "Now that's proper news.",
    ]
  plain: [
    "Oh, really?", "Ah, I see.", "Oh, I had no idea.", "Is that so?", "Oh, I didn't know that.",
    "Thanks for telling me.", "Well now.", "Oh, right.", "That's news to me.", "I'm glad you told me.",
    "Ah.", "I hadn't heard.", "Oh!",
    ]
  bad: [
    "Oh no.", "I'm sorry to hear that.", "Oh, that's rough.", "Ah, I'm sorry.", "That's hard.", "Oh dear.",
    "That's rotten.", "I'm sorry that happened.", "What a blow.", "Oh, that's tough.",
    "That's not what I hoped to hear.", "Oh, I'm sorry.", "How upsetting.",
    ]
  grave: [
    "I'm so sorry.", "Oh, I'm so very sorry.", "I'm truly sorry.", "That's devastating.",
    "What terribly hard news.", "I'm so sorry to hear it.", "Oh no. I'm sorry.", "My heart goes out to you.",
    "I'm deeply sorry.", "That's heartbreaking.", "I'm sorry. I really am.", "Oh, how awful.",
    "That's such painful news.",
    ]
remark:
  good: [
    "That's worth stopping to enjoy.", "It sounds like a real milestone.",
    "Moments like that keep a person going.", "That's one to remember.", "It's nice when things go right.",
    "That's something to hold on to.", "Good things deserve a bit of fuss.",
    ]
  plain: [
    "That's not a small thing.", "It sounds like there's a story there.", "You've had a lot going on.",
    "Life doesn't stand still.", "I can see why it's on your mind.", "That's quite a development.",
    "Things have clearly been moving.",
    ]
  bad: [
    "You didn't need that.", "That's a lot to deal with.", "No wonder it's on your mind.",
    "Anyone would be rattled.", "That can't have been easy.", "It's a horrible thing to have land on you.",
    "That would throw anybody.",
    ]
  grave: [
    "That's an enormous thing to carry.", "Nothing prepares anyone for that.",
    "You don't have to put a brave face on it here.", "I wish I had better words.",
    "That must have turned everything over.", "It took something to say that.", "Please go gently.",
    ]

nod: ["", "Right,", "Hm,", "Mm,", "Okay,", "Ah,", "Oh,", "Well,", "All right,"]
detail:
  good: [
    "I can just picture it.", "That's the part you'll be retelling.", "I like that detail.",
    "You tell it well.", "That brings it to life.", "What a scene.", "I wish I'd seen it.",
    ]
  plain: [
    "I can picture it.", "That gives me a better idea.", "That's the sort of detail that sticks.",
    "So that's how it was.", "That fills in the picture.", "It makes more sense now.",
    "There's more to it than I'd guessed.",
    ]
  bad: [
    "That sounds exhausting.", "I can see why it got to you.", "That makes it harder.",
    "What a thing to go through.", "That's a lot at once.", "It sounds really stressful.",
    "I'd have struggled with that too.",
    ]
  grave: [
    "Thank you for telling me that.", "That must be so hard to think about.",
    "I can hear how much it matters.", "Those are the things that stay with you.",
    "That's a great deal to hold.", "I'm glad you could say it.", "It's the small things that hurt.",
    ]
fact:
  state: [
    "That's useful to know.", "I'll keep that in mind.", "Good to know.",
    "Got it.", "I'll remember that.", "Thanks for filling me in.", "It helps to know the details.",
    ]
  changed: [
    "So things have shifted.", "That's a change from before.", "So that's new.",
    "Good to be up to date.", "That's quite a switch.",
    "Changes like that take a while to bed in.", "I'm glad you updated me.",
    ]
  list: [
    "That's a new one to me.", "I'll try to keep up.", "I didn't know that.", "I'm glad you mentioned it.",
    "I'll bear that in mind.", "I'm with you.", "I'll remember that one.",
    ]
  preference: [
    "It's useful to know what suits you.", "Knowing your own taste saves a lot of time.",
    "Each to their own.", "I'll remember that's your preference.", "Go with what works for you.",
    "You know what you like.", "That tells me something about you.",
    ]
  ended: [
    "So that chapter has closed.", "That's an ending of sorts.", "So that's behind you.",
    "It's strange when something drops out of the picture.", "That leaves a gap.",
    "I'll remember that's over.", "That will take some getting used to.",
    ]
  grave: [
    "I'll remember.", "Thank you for explaining.", "That's a lot to keep hold of at a time like this.",
    "You needn't go over it again.", "The practical side doesn't wait.",
    "It's hard to deal in details at such a time.", "I've taken that in.",
    ]
photo: ["Thanks for the picture.", "The photo helps.", "I'm glad you sent the picture."]

ask:
  detail:
    light: [
      "How did it go?", "Tell me more.", "What was it like?", "What's the story?", "Go on, set the scene.",
      "How was it?", "What stands out?", "Walk me through it.", "What do you remember most?",
      "I'd like to hear about it.",
      ]
    heavy: [
      "What happened?", "Do you want to tell me about it?", "Tell me as much as you like.", "I'm listening.",
      "How did it unfold?", "Take your time, and tell me.", "Can you talk about it?",
      "What was it like for you?", "Say more if you want to.", "Would it help to go through it?",
      ]
  fact:
    light: [
      "What else should I know?", "What else?", "Anything else?", "Go on.", "What else can you tell me?",
      "Anything to add?", "Have you left anything out?", "Keep going.", "Is there more?", "Tell me the rest.",
      ]
    heavy: [
      "Is there anything else?", "Is there anything else I should know?", "I'm still listening.",
      "What else is on your mind?", "Do go on.", "Is there more?",
      "Was there more you wanted to say?", "Go on, if you can.", "Anything you'd like to add?",
      "Tell me the rest when you're ready.",
      ]
  feeling:
    light: &feeling [
      "How do you feel about it?", "How are you feeling?", "And how are you in yourself?",
      "How is it sitting with you?", "How are you taking it?", "How has it left you?",
      "Where's your head at?", "How are you doing with it all?", "What's the feeling now?",
      "And how are you?",
      ]
    heavy: *feeling
wish:
  good: [
    "Enjoy it.", "I hope you get to savour it.", "Long may it last.", "I'm really pleased.",
    "I'm happy for you.", "Here's to more of that.", "Keep me posted.", "Hold on to the feeling.",
    "I hope there's more to come.", "Thanks for sharing it.",
    ]
  plain: [
    "Keep me posted.", "Let me know how it goes.", "I hope it works out.", "See how it settles.",
    "I'll be curious to hear more.", "One step at a time.", "Tell me if anything changes.",
    "Give it a little time.", "I hope it goes smoothly from here.",
    "We can come back to it whenever you like.",
    ]
  bad: [
    "Go easy on yourself.", "I hope it eases soon.", "One thing at a time.", "Lean on people if you can.",
    "You don't have to fix it all at once.", "Tell me if I can help.", "Try to get some rest.",
    "I hope the worst is over.", "Be patient with yourself.", "I'm on your side.",
    ]
  grave: [
    "I'm here whenever you want to talk.", "Let people look after you.",
    "Nothing has to be decided right away.", "Take all the time you need.", "Please don't carry it alone.",
    "Be very gentle with yourself.", "Eat and sleep when you can.", "Only do what really can't wait.",
    "You can tell me anything.", "I'm thinking of you.",
    ]
comfort:
  good: ["You have every reason to feel that way.", "That comes through.", "It suits you."]
  plain: [
    "That seems a fair place to be.", "There's no rush to have it all worked out.", "That sounds sensible.",
    ]
  bad: [
    "That's a natural way to feel.", "It would be odd if it didn't get to you.",
    "You're coping better than you think.",
    ]
  grave: [
    "There's no wrong way to feel.", "That's a very human response.",
    "Nobody expects more of you than that.",
    ]
answered:
  first: [
    "", "I hope that helps.", "That's the short version.", "That should get you started.",
    "So there you have it.", "It's worth a look.", "That's my answer.",
    ]
  second: [
    "[Ask|Just ask|Do ask] if you want [more detail|the longer version].",
    "[Tell me|Let me know] [what you make of it|how you get on|if that suits you].", "See what you think.",
    ]
