--!strict
contract {
    title = "Earnings",
    interface = 1,
    summary = "The Notes and Ribbons that players earn by proposing, judging, holding office and scoring.",
    needs = { "players", "offices", "notes", "ribbons" },
}

require("./notes")
require("./ribbons")
