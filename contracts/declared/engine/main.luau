--!strict
local declaration = require("./declaration")
local concerns = require("lib/concerns")

contract {
    title = declaration.title,
    interface = 1,
    summary = `The {if #declaration.assets > 0 then "assets" else "switches"} that the {declaration.office} keeps.`,
    needs = { "players", "offices", "assets" },
    concerns = concerns.of(declaration.assets, declaration.concerns),
}

require("./ledger")
require("./switches")
require("./units")
require("./paydays")
require("./rewards")
require("./grants")
require("./deals")
require("./report")
