--!strict
local concerns = require("lib/concerns")

contract {
    title = "Justice",
    interface = 1,
    summary = "Blots, and the infractions that earn them.",
    needs = { "registrar", "adop", "assets" },
    concerns = concerns.of({}, {
        "infraction|investigate|forgive|clemency|ruthless",
        "tardiness|oathbreaking|favoritism|favouritism",
        "cabinet order",
    }),
}

asset { name = "Blot", owners = { "person" }, fixed = true, indestructible = true }

require("./blots")
require("./investigating")
require("./forgiving")
require("./aggression")
require("./reports")
