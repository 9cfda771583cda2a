# Frames for filler about the bible's `topics`. They take a topic whole, and know nothing of it.

ask:
  lead: [
    "[I'm reading up on|I keep coming back to|I'm stuck on|I need a sounding board on|I'm rethinking] {topic}.",
    "[Next subject|On my mind|One for you|A puzzle]: {topic}.",
    ]
  want: [
    "[Where should I start|What do people get wrong|How would you go about it|What matters most|What can I safely skip]?",
    "[Give me|Sketch|Suggest] [a short checklist|a way in|a few steps|an order to do things in].",
    ]
answer:
  lead: [
    "[With|For|When it comes to] {topic}, [try this|I'd go in this order|these are worth the effort|a few things help]:",
    ]
  first: [
    "[Write down|Pin down|Work out|Decide] [what a good result looks like|what goes wrong most often|which part eats the most effort|what you know for certain].",
    ]
  second: [
    "[Change one thing|Try a small version|Copy a method that works|Ask someone experienced|Read two sources], [and keep notes|then compare|before you commit|and see what differs|and question the result].",
    ]
  third: [
    "[Keep|Repeat|Build on] [whatever helped|the simplest part|what you can measure], and [drop|shelve|forget] the rest.",
    "Stop when it's good enough.", "Leave some slack for mistakes.",
    ]
near_miss:
  who: [
    "[Someone|A stranger|Some chatty soul] [in the queue|at the next table|in the waiting room|on the stairs|on a forum]",
    "A friend of a friend", "A pen pal",
    ]
  what: [
    "{who} [told me all about|went on about|was fretting about|wanted my opinion on|kept talking about|was complaining about|asked what to do about] {about}.",
    ]
  ask: [
    "What would you tell them?", "Any advice I can pass on?", "I had no idea what to say.",
    "Is it worth their worry?", "I mostly nodded.",
    ]
  reply: [
    "[As for|On|Regarding] {about}, [I'd need the details from them|they know more than we do|there's no general rule|it depends what they want].",
    ]
  advice: [
    "[Ask them|Let them say|Find out] [what has changed|what they'd prefer|what they have tried] [first|before you advise|and go from there].",
    ]
