--!strict
contract {
    title = "Judiciary",
    interface = 1,
    summary = "Calls for judgement: assigning and judging them, motions and moots.",
    needs = { "registrar", "adop", "decisions" },
    concerns = { "recuse|reconsider|moot|certiorari", "judge|assign|extend|withdraw|retract * cfj|case" },
}

-- A case is "Call 3" until it gets a number. Then a new holder, "CFJ 4150", takes its place.
class {
    name = "cfj",
    called = { "CFJ", "case", "judicial case", "inquiry case", "call for judgement", "call for judgment" },
}
class { name = "call" }
class { name = "open case" }

setting {
    name = "Weekly Cases",
    default = 5,
    min = 1,
    help = "A caller's further cases in a week can be refused.",
}
setting { name = "Motion Days", default = 7, min = 0, help = "How long a judgement can be reconsidered." }
setting { name = "Motion Support", default = 2, min = 1, help = "The support that a group's motion needs." }
setting {
    name = "Moot Support",
    default = 2,
    min = 1,
    help = "What a moot needs, before 1 more for each week.",
}
setting {
    name = "Volunteer Objections",
    default = 3,
    min = 1,
    help = "How many objections stop a player from taking a case.",
}
setting { name = "Last Number", default = 0, min = 0, help = "The highest number that a case has had." }

switch {
    name = "Judging",
    of = "person",
    values = { "Uninterested", "Interested" },
    default = "Uninterested",
    help = "Whether e has asked to be given cases.",
}
switch { name = "Cases Called", of = "person", internal = true }
switch { name = "Numbered As", of = "call", type = "cfj" }
switch { name = "Number", of = "cfj", type = "number" }

require("lib/bench").declare()
require("./calls")
require("./assigning")
require("./judges")
require("./judging")
require("./moots")
require("./reports")
require("./reported")
