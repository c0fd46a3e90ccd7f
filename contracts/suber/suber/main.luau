--!strict
contract {
    title = "Initial Set",
    interface = 1,
    summary = "Peter Suber's Nomic: mutable and immutable rules, a proposal each turn, Points and judgements.",
    needs = { "roster", "turns" },
}

require("./players")
require("./rules")
require("./proposals")
require("./judging")
require("./reports")
