--!strict
-- Clause 7: the rulesets, and the yearly proposal to ratify one.

local calendar = require("lib/calendar")

switch { name = "Ratification Proposed", type = "time", internal = true }
switch { name = "Kept Since", type = "time", internal = true }

-- The proposal is listed as due from this long before its week ends, and for as long after.
local SHOWN = 4 * WEEK

on {
    name = "first day",
    event = "install",
    run = function()
        this()["Kept Since"] = this()["Kept Since"] or now()
    end,
}

on {
    name = "a ratification",
    event = "proposal submitted",
    run = function(submitted)
        local proposal = submitted.proposal
        local text = string.lower(`{proposal.Title or ""} {proposal.Text or ""}`)
        local is_of_rules = text:find("ruleset") or text:find("%f[%a][sf]lr%f[%A]")
        if
            text:find("ratif")
            and is_of_rules
            and proposal.Author
            and call("offices.may_exercise", "Rulekeepor", proposal.Author)
        then
            call("offices.exercise", "Rulekeepor", proposal.Author)
            this()["Ratification Proposed"] = now()
        end
    end,
}

words {
    name = "ruleset format",
    values = { "Short Logical Ruleset", "Full Logical Ruleset" },
    aliases = { SLR = "Short Logical Ruleset", FLR = "Full Logical Ruleset" },
}

action {
    name = "publish a ruleset",
    clause = "7",
    help = "As the Rulekeepor, publish a ruleset, which follows the sentence.",
    example = "I publish the Short Logical Ruleset.",
    says = { "(publish|post) [the following|this] <format: ruleset format> [below|as follows]" },
    tags = { "notice" },
    act = function(actor, said)
        call("offices.exercise", "Rulekeepor", actor)
        call("offices.published", "Rulekeepor", if said.format:find("Short") then "week" else "month")
    end,
}

report {
    name = "ratification",
    title = "Ratify the Ruleset",
    office = "Rulekeepor",
    draft = true,
    data = function()
        local published = last_published("ruleset") or named("Rulekeepor")["Last Weekly"]
        return { published = published and calendar.long(published), year = (calendar.parts(now())) }
    end,
}

on {
    name = "rulesets due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {
            call("offices.report_due", "Rulekeepor", "week", "ruleset"),
            call("offices.report_due", "Rulekeepor", "month", "full-ruleset"),
        }
        local week = start_of("week", calendar.day((calendar.parts(now())), 3, 15))
        local ends = week + WEEK
        -- A game with no proposals cannot see that it has been done.
        local shown_until = ends + if meaning("proposal").class then SHOWN else 0
        local is_open = (this()["Ratification Proposed"] or 0) < week and this()["Kept Since"] < ends
        if is_open and now() >= ends - SHOWN and now() < shown_until then
            local what = `propose to ratify a ruleset, in the week of {calendar.long(week)}`
            table.insert(due, call("offices.due", "Rulekeepor", what, ends, "ratification"))
        end
        return due
    end,
}

return {}
