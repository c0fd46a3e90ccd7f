--!strict
-- The ballots so far, and the reminder that an extended voting period calls for.

local counting = require("./counting")
local matters = require("./matters")

local REMINDING_DAYS = 4

local function unreminded(): { Holder }
    local found = {}
    for _, matter in matters.open() do
        if matter.Terms.is_extended and not matter.Terms.is_reminded then
            table.insert(found, matter)
        end
    end
    return found
end

report {
    name = "votes",
    title = "Ballots So Far",
    office = "Assessor",
    weekly = false,
    ratifies = false,
    history = false,
    data = function()
        local decisions = {}
        for _, matter in members("unresolved decision") do
            local counted = counting.count(matter)
            table.insert(decisions, {
                name = matter,
                title = matters.shown(matter),
                rows = counted.rows,
                tally = counted.tally,
                outcomes = counted.outcomes,
                quorum = matter.Quorum,
                closes = matter.Closes,
                is_open = matters.is_open(matter),
            })
        end
        return { decisions = decisions }
    end,
}

report {
    name = "reminder",
    title = "Reminder to Vote",
    office = "Assessor",
    draft = true,
    data = function()
        local decisions = {}
        for _, matter in unreminded() do
            table.insert(
                decisions,
                { name = matter, closes = matter.Closes, absent = counting.absent(matter) }
            )
        end
        return { decisions = decisions }
    end,
}

on {
    name = "reminders that are due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, matter in unreminded() do
            local by = matter.Terms.opened + (this()["Voting Days"] + REMINDING_DAYS) * DAY
            local what = `name those who have not voted on {matter}`
            table.insert(due, call("offices.due", matter.Terms.collector, what, by, "reminder"))
        end
        return due
    end,
}

return {}
