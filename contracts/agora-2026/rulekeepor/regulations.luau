--!strict
-- What is recorded of each regulation, and their report.

local calendar = require("lib/calendar")

local regulations = {}

class { name = "regulation" }
words {
    name = "regulation kind",
    values = { "Administrative", "Emergency", "Tournament" },
    aliases = { admin = "Administrative" },
}

switch { name = "Title", of = "regulation", type = "text" }
switch { name = "Text", of = "regulation", type = "text" }
switch { name = "Revision", of = "regulation", default = 0, min = 0 }
switch {
    name = "Kind",
    of = "regulation",
    type = "regulation kind",
    default = "Administrative",
    internal = true,
}
-- The office, or a tournament's gamemaster.
switch { name = "Promulgator", of = "regulation", type = "holder", internal = true }
switch { name = "Enacted", of = "regulation", type = "time", internal = true }
switch { name = "History", of = "regulation", internal = true }

local PARENTS = { Administrative = "Rule 2630", Emergency = "Rule 2614", Tournament = "Rule 2464" }

function regulations.record(regulation: Holder, change: string, by: Holder)
    local history = regulation.History or {}
    table.insert(history, `{change} by {by}, {calendar.long(now())}`)
    regulation.History = history
end

function regulations.enact(kind: string, promulgator: Holder, said: Said, by: Holder)
    local regulation = create("regulation", `Regulation {next_number("regulation")}`)
    regulation.Kind, regulation.Promulgator, regulation.Enacted = kind, promulgator, now()
    regulation.Text = said.text
    regulation.Title = said.title
        or if kind == "Emergency" then "Emergency Regulation" else `{promulgator}'s {kind} Regulations`
    regulations.record(regulation, "Enacted", by)
    say(`This is {regulation}, "{regulation.Title}".`)
end

function regulations.repeal(regulation: Holder)
    say(`{regulation}, "{regulation.Title}", is repealed.`)
    expel(regulation, "regulation")
end

report {
    name = "regulations",
    title = "The Code of Regulations",
    office = "Rulekeepor",
    every = "month",
    ratifies = false,
    history = false,
    data = function()
        local rows = {}
        for _, regulation in members("regulation") do
            table.insert(rows, {
                name = regulation,
                title = regulation.Title,
                text = regulation.Text,
                revision = regulation.Revision,
                kind = regulation.Kind,
                parent = PARENTS[regulation.Kind],
                promulgator = regulation.Promulgator,
                history = regulation.History,
            })
        end
        return { regulations = rows }
    end,
}

return regulations
