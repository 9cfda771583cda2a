# Remarks for particular kinds of news. The first theme whose mood and title pattern fit is used.

loss:
  moods: [grave]
  title: '\b(?:die[sd]?|death|passe[sd] away|funeral|memorial|to sleep|los(?:es|t|s))\b'
  remarks: [
    "A loss like that changes everything around it.", "There are no right words for a loss like this.",
    "Grief takes its own time and owes nobody a schedule.",
    ]
health:
  moods: [bad, grave]
  title: '\b(?:diagnos|hospital|surgery|ill\b|illness|sick|fever|racing heart|infection|cancer|stroke|heart attack)'
  remarks: [
    "Health worries crowd out everything else.",
    "With anything medical, the waiting is often the worst part.",
    "News about health is a lot to take in at once.",
    ]
injury:
  moods: [bad]
  title: '\b(?:injures|hurts|sprains?|fractures?|twists|falls\b(?! out| through| behind)|accident|breaks \w+ (?:arm|leg|wrist|ankle|hip))'
  remarks: [
    "These things happen so fast.", "That must have been a fright.",
    "A scare like that stays with you for a while.",
    ]
work_lost:
  moods: [bad]
  title: '\b(?:fired|sacked|laid off|let go|redundan\w+|loses \w+ job)'
  remarks: [
    "Losing a job knocks more than the budget.", "That pulls the floor out from under a person.",
    "One job ending is no verdict on anybody.",
    ]
setback:
  moods: [bad]
  title: '\b(?:fails?|failed|rejected|turned down)\b'
  remarks: [
    "One result is never the whole story.", "After all that effort, it's bound to sting.",
    "A setback like that feels bigger up close.",
    ]
falling_out:
  moods: [bad]
  title: '\b(?:argu|fights?\b|quarrel|divorc|breaks? up|splits? up|falls? out)'
  remarks: [
    "It hurts most with the people who matter.", "That sort of thing keeps replaying in your head.",
    "Trouble between people is so draining.",
    ]
damage:
  moods: [bad]
  title: '\b(?:flood|leak|bursts?\b|breaks? down|crack|storm)'
  remarks: [
    "Things never pick a convenient moment to go wrong.", "That's a mess nobody asked for.",
    "The clearing up is usually worse than the thing itself.",
    ]
achievement:
  moods: [good]
  title: '\b(?:wins?|won|award|passes|passed|earns|qualif|promot|graduates)'
  remarks: [
    "That doesn't happen by accident.", "So the work paid off.", "It's lovely when effort gets noticed.",
    ]
animal:
  moods: [good, plain]
  title: '\b(?:adopts?|adopted|takes in|fosters)\b.*\b(?:dog|cat|puppy|kitten|terrier|hound|rabbit|horse)'
  remarks: [
    "Animals have a way of taking over a household.", "That's one lucky animal.",
    "I suspect the routine is about to be rewritten.",
    ]
finishing:
  moods: [good]
  title: '\b(?:finish|complet|publish|launch|opens)'
  remarks: [
    "Plenty of people never get that far.", "A lot of unseen work goes into a thing like that.",
    "There's nothing like seeing it become real.",
    ]
moving:
  moods: [plain, good]
  title: '\b(?:moves|moved|moving|relocates) (?:to|into|house|in)\b'
  remarks: [
    "A move is always more work than it looks.", "A new place takes a while to feel familiar.",
    "Moving shakes up every routine at once.",
    ]
learning:
  moods: [plain, good]
  title: '\b(?:starts?|begins?|enrols?|enrolls?|joins?|signs up|decides)\b.*\b(?:course|class|classes|lessons|study|apprentice|training|school)'
  remarks: [
    "Being a beginner takes some nerve.", "There's a lot to absorb at the start.",
    "Turning up is half of learning anything.",
    ]
commitment:
  moods: [plain, good]
  title: '\b(?:signs|renews)\b.*\b(?:lease|contract|mortgage|deal)'
  remarks: ["A signature makes it real.", "That's a proper commitment.", "So it's official."]
purchase:
  moods: [plain, good]
  title: '^\S+(?: \S+)? (?:buys|bought|rents|orders|replaces) (?:a|an|her|his|their|the)\b'
  remarks: [
    "Choosing is often the hardest part.", "That's one decision out of the way.",
    "A thing like that takes some getting used to.",
    ]
routine:
  moods: [plain]
  title: '\b(?:swaps|switches|rearranges|transfers|changes (?:her|his|their|jobs))\b'
  remarks: [
    "One change like that tends to move everything else.", "That takes some adjusting to.",
    "It can take a while to find the new rhythm.",
    ]
