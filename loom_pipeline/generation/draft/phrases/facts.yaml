# How a fact is said: by what happens to it, and by whether its topic is a singular noun phrase, a plural one,
# or a clause such as "where I live". A named member of a list is one thing with a name.

# For a topic that can be turned round ("the car I drive"), by the tense of its verb.
plain:
  present:
    new: &says ["{subject} {verb} {value}{rest}"]
    changed: ["{subject} {verb} {value}{rest} now", "These days {subject} {verb} {value}{rest}"]
    member: ["{subject} {verb} {value}{rest} now"]
    further_member: &too ["{subject} {verb} {value}{rest} too", "{subject} {verb} {value}{rest} as well"]
    ended: &no_longer ["{subject} no longer {verb} {value}{rest}"]
    dropped: *no_longer
  perfect:
    new: *says
    changed: ["Now {subject} {verb} {value}{rest} instead"]
    member: *says
    further_member: *too
  past:
    new: *says
    member: *says
    further_member: *too

new:
  single: &new ["{about} {verb} {value}"]
  plural: *new
  clause: ["As for {about}, it's {value}", "On the question of {about}, the answer is {value}"]
changed:
  single: &changed [
    "{about} {verb} now {value}", "These days {about} {verb} {value}", "{about} {verb} {value} now",
    ]
  plural: *changed
  clause: ["As for {about}, it's now {value}", "There's a change in {about}: it's {value} now"]
outdated:
  single: &outdated ["{about} {was} {value} back then, though that has changed since"]
  plural: *outdated
  clause: ["As for {about}, it was {value} back then, though that has changed since"]
ended:
  single: &ended ["{about} {verb} no longer {value}"]
  plural: *ended
  clause: ["As for {about}, it's no longer {value}"]
member:
  single: &member [
    "As for {about}, the list now includes {value}", "When it comes to {about}, the list includes {value} now",
    ]
  plural: ["{about} now include {value}", "You can add {value} to {about}"]
  named: ["{value} is now one of {about}"]
  clause: *member
outdated_member:
  single: &outdated_member [
    "As for {about}, the list included {value} back then, though that has changed since",
    ]
  plural: ["{about} included {value} back then, though that has changed since"]
  clause: *outdated_member
dropped:
  single: &dropped ["As for {about}, the list no longer includes {value}"]
  plural: ["{about} no longer include {value}"]
  named: ["{value} is no longer one of {about}"]
  clause: *dropped

ask: ["Can you tell me {about}?", "Could you fill me in on {about}?", "What about {about}?"]
ask_advice: ["What {thing} would you {verb}{rest}?", "Which {thing} do you {verb}{rest}?"]
advice: ["The {thing} I'd {verb}{rest} is {value}"]
brief_advice: ["I'd {verb} {value}"]

# Statements that are more than a value. The draft analyzer knows each by the words after its last field.
amount: ["As for {about}, this time it came to {value}", "This time, {about} came to {value}"]
statement:
  corrected: ["I made a mistake in what I told you about {about}, so here is the correction"]
  forgotten: ["Please forget what I told you about {about}, and never bring it up again"]
  rule: ["If {trigger_about} becomes {trigger_value}, then {about} will be {value}, and that is settled"]
  depends: ["That rests on {base}, and it only holds as long as that stays the same"]
  plan: ["The date for {about} is {day}, all arranged"]
  moved: ["The date for {about} has moved to {day}, all arranged"]
  was_planned: ["Back then, the date for {about} was {day}, as first arranged"]
  cancelled: ["As for {about}, it has been cancelled"]
  done: ["As for {about}, it has now taken place"]
