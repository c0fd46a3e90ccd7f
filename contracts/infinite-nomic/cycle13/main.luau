--!strict
contract {
    title = "Cycle 13",
    interface = 1,
    summary = "The thirteenth cycle of Infinite Nomic: a race for 100 Orbs through loops of time.",
    needs = { "roster", "statutes", "matters" },
}

require("./players")
require("./coins")
require("./trades")
require("./merchants")
require("./goals")
require("./privileges")
require("./mayor")
require("./judge")
require("./justice")
require("./proposals")
require("./time")
require("./report")
