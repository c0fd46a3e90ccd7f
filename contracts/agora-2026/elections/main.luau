--!strict
contract {
    title = "Elections",
    interface = 1,
    summary = "Filling offices by election or by lot, and impeaching their holders.",
    needs = { "registrar", "adop", "decisions" },
    concerns = { "election", "sortition" },
}

setting {
    name = "Nomination Days",
    default = 4,
    min = 0,
    help = "From an election's start until it can be decided.",
}
setting { name = "Lots Days", default = 7, min = 0, help = "From a sortition's start until it can be decided." }

require("./races")
require("./calling")
require("./standing")
require("./deciding")
require("./reports")
