--!strict
contract {
    title = "Justice",
    interface = 1,
    summary = "Blots, and the infractions that earn them.",
    needs = { "registrar", "adop", "assets" },
}

asset { name = "Blot", owners = { "person" }, fixed = true, indestructible = true }

require("./blots")
require("./investigating")
require("./forgiving")
require("./aggression")
require("./reports")
