# Regular expressions, matched as whole words in an event's lower-cased title or detail.

# Removed first: they only sound like news.
harmless:
  - (?:battery|phone|laptop|computer|car|van|truck|engine|boiler|furnace|fridge|kiln|printer|server|starter)s? (?:finally )?die[sd]?
  - dead (?:battery|phone|laptop|car|van|truck|pickup|end|line|heat)|day of the dead|murder mystery|funeral suit
  - falls? (?:in love|asleep|for)|fell (?:in love|asleep|for)|breaks? (?:even|ground)|crash course|fires? (?:up|the kiln)
  - los(?:es|t|e|ing) (?:\w+ )?(?:weight|kilos|pounds|kg)|fire (?:drill|station|safety|pit)|(?:a|short|lunch|coffee) break
  - (?:for|helps?|rescues?) an? (?:injured|sick|ill|lost)|(?:to|for|visits) (?:\S+ ){1,3}(?:sick|ill)(?= \w)|broken even
grave:
  - die[sd]?|dying|death|dead|passe[sd] away|passing of|funeral|memorial|burial|buries|buried|wake for|obituary
  - killed|murder\w*|suicide|overdose\w*|drown\w*|fatal\w*|widow(?:ed)|mourn\w*|griev\w*|grief|bereave\w*|ashes
  - miscarr\w+|stillb\w+|put (?:down|to sleep)|puts? (?:\w+ ){1,3}to sleep|euthan\w+|hospice|terminal(?:ly)? (?:ill|diagnosis)\w*
  - cancer|tumou?r|leuka?emia|chemo\w*|dementia|alzheimer'?s|stroke|heart attack|coma|intensive care|assault\w*|abuse[ds]?
  - los(?:es|t|e|ing|s of) (?:\w+ ){1,2}(?:mother|father|mum|mom|dad|wife|husband|partner|son|daughter|baby|child|brother|sister|friend|grand\w+|pregnancy)
bereaved:
  - die[sd]|passe[sd] away|(?:the|his|her|their) funeral(?! suit)|is dead|was dead|put to sleep|miscarr\w+|does not (?:survive|wake up)
bad:
  - los(?:es|t|e|ing|s)|fail\w*|break(?:s|ing|up|down)?|broken?|fired|sacked|laid off|let go|redundan\w+|evict\w+|reject\w+
  - injur\w+|hurts?|sprain\w*|fractur\w+|twists?|tears?|burn\w*|st[iu]ngs?|bites?|bitten|falls?|fell|collapses?|faints?|crash\w*|accident
  - ill|illness|sick|flu|covid|fever|infection|pain|diagnos\w+|hospital\w*|surgery|emergency|relapse\w*|racing heart|panic|burnout|depress\w+
  - flood\w*|leak\w*|bursts?|cracks?|cracked|fire|storm|damag\w+|ruin\w*|destroy\w*|stolen|steals?|theft|robbed|burgl\w+|scam\w*|hacked
  - argu\w+|fights?|quarrel\w*|divorc\w+|splits? up|separat\w+|dumped|cheat\w+|betray\w*|complaint|sued|lawsuit|fined|arrest\w*|debt|bankrupt\w*
  - miss(?:es|ed|ing)|cancel\w*|denied|refused|turned down|suspended|runs? away|ran away|wanders?|disappears?|care home|shuts? down|closes down
  - found (?:out over|guilty)|is found out|accus\w+|towed|clamped|repossess\w+
  - rent (?:rises|goes up|increase)|raises (?:\S+ )?rent
# Good news, whatever trouble the title also names.
relief:
  - recover(?:s|ed)|all-clear|remission|discharged|pays off|paid off|reconcil\w+|makes up with|is found(?! out| guilty| dead)|comes home safe
  - finds? (?:\S+ ){1,2}(?:lost|missing|stolen)|(?:loses|overcomes|conquers) \w+ fear|quits (?:smoking|drinking)
good:
  - wins?|won|award\w*|prize|medal|pass(?:es|ed)?|graduat\w+|promot\w+|accept(?:s|ed)|earns?|qualif\w+|celebrat\w+|a raise
  - pay (?:rise|raise)|(?:has|have) (?:a|her|his|their) (?:first |second )?baby|gets (?:an?|the) (?:job|apprenticeship|scholarship|grant|visa)
  - marri\w+|marry|gets engaged|engagement|proposes|born|gives birth|adopt\w*|anniversary|birthday|party|holiday|vacation|honeymoon
  - opens|opening|launch\w*|publish\w*|finish\w*|complet\w+|lands?|new job|is hired|is given|is offered|sells out|succe\w+|reunit\w+
  - first (?:\w+ ){0,2}(?:recital|concert|sale|harvest|customer|show|marathon|race|colony|hive|order|watch|dog|home|gig|exhibition)
thwarted:
  - not|never|no|fails?|failed|cancel\w*|calls? off|called off|postpon\w+|miss(?:es|ed)|without|ruin\w*|\w+n't|only half|barely
distress:
  - cries|tears|sobs|ashamed|guilt\w*|devastat\w+|heartbroken|furious|miserable|lonely|alone|terrified|regrets?|disaster|dread\w*|sad|upset
