--!strict
contract {
    title = "Atomica",
    interface = 1,
    summary = "BlogNomic's core: a queue of proposals, calls for judgment, and dynasties that end in victory.",
    needs = { "roster", "statutes", "matters" },
}

-- A dynasty is a contract of its own, with "## Dynastic rules" in its text. It can call the offers below, and hear
-- "claim of victory", "victory" and "ascension". Its verbs need no check for Idle players or for Hiatus.

local activity = require("./activity")
local hiatus = require("./hiatus")
require("./votes")
require("./proposals")
require("./judgment")
require("./victory")
require("./ascension")
require("./review")
require("./report")

local SPACING = { day = 6 * HOUR, week = DAY }

-- The time, less all that has been spent in Hiatus.
offer { name = "clock", run = hiatus.clock }
-- When that clock will reach a time; nil during Hiatus.
offer { name = "when", run = hiatus.when }
-- Restarts the time after which a player goes Idle.
offer { name = "stir", run = activity.stir, rules_only = true }

-- Uses up a daily ("day") or weekly ("week") action.
offer {
    name = "limit",
    rules_only = true,
    run = function(player: Holder, deed: string, period: string)
        allow(player, deed, { per = period, apart = SPACING[period] })
    end,
}
