--!strict
contract {
    title = "The Grid",
    interface = 1,
    summary = "A contest in which Knights roam a board, paint its Squares and duel, under a Wizard.",
    needs = { "players", "notes", "gnomes", "ribbons", "contests" },
    joinable = true,
}

require("./knights") -- I to III
require("./board") -- IV
require("./paint") -- V
require("./weapons") -- VI
require("./healing") -- VII
require("./points") -- VIII
require("./report") -- IX
require("./winning") -- X
