--!strict
contract {
    title = "Registry",
    interface = 1,
    summary = "Who plays, who is active and since when, and which fora are public.",
    hears_talk = true,
    stands_for = "players",
}

require("./roll")
require("./citizenship")
require("./activity")
require("./papers")
require("./birthdays")
require("./fora")
require("./reports")
