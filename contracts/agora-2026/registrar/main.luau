--!strict
contract {
    title = "Registry",
    interface = 1,
    summary = "Who plays, who is active and since when, and which fora are public.",
    concerns = {
        "deregister|deregistering|unregister|reregister|quit|retire|exile|fage|cantus",
        "activate|deactivate|reactivate|inactive",
        "become|becoming|make|go * active",
        "on|off hold",
        "become|be a player",
        "join|leave|leaving|withdraw * agora|game",
    },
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
