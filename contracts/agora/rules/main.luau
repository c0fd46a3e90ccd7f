--!strict
contract {
    title = "Rules",
    interface = 1,
    summary = "The ruleset, and the ways in which an adopted proposal changes it.",
    needs = { "players", "offices" },
}

class { name = "rule", called = { "rule", "R" } }
class { name = "former rule" }

setting {
    name = "Least Power",
    type = "decimal",
    default = 1,
    min = 0,
    secured = 3,
    help = "Of a new or changed rule.",
}
setting {
    name = "Most Power",
    rule = "Rule Changes",
    figure = "adoption index, up to {}. It",
    type = "decimal",
    default = 4,
    min = 0,
    secured = 3,
    help = "Of a new or changed rule.",
}
setting {
    name = "Unbounded Power",
    rule = "Rule Changes",
    figure = "power below {} it",
    type = "decimal",
    default = 3,
    min = 0,
    secured = 3,
    help = "From this power up, a proposal can change what is more powerful than itself.",
}

switch { name = "Title", of = "rule", type = "text" }
switch { name = "Text", of = "rule", type = "text" }
switch { name = "Power", of = "rule", type = "decimal", default = 1, min = 0 }
switch { name = "Revision", of = "rule", default = 0, min = 0 }
-- So that it can be read of any instrument, even in a game where none has one.
switch { name = "Author", of = "rule", type = "person", internal = true }
switch { name = "Category", of = "rule", type = "text", internal = true }
switch { name = "History", of = "rule", internal = true }
switch { name = "Annotations", of = "rule", internal = true }
switch { name = "Place", of = "rule", type = "number", internal = true }
switch { name = "Written Power", of = "rule", type = "text", internal = true }
switch { name = "Last Form", of = "former rule", internal = true }
switch { name = "Layout", internal = true }
switch { name = "Highest Proposal", default = 0, internal = true }
switch { name = "Highest Number", default = 0, internal = true }
switch { name = "Last Change", internal = true }

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Rulekeepor")
    end,
}

on {
    name = "first rules",
    event = "rules",
    run = function(given)
        for place, first in given do
            local rule = create("rule", `Rule {first.number}`)
            rule.Title, rule.Text, rule.Power, rule.Revision =
                first.title, first.text, first.power, first.revision
            rule.Category, rule.Annotations, rule.Place = first.category, first.annotations, place
            rule.History = if #first.history > 0 then first.history else { "Initial rule" }
            rule["Written Power"] = first.written_power
            this()["Highest Number"] = math.max(this()["Highest Number"], first.number)
            -- Such a rule shows that this ruleset allows them.
            if first.power > 0 and first.power < this()["Least Power"] then
                this()["Least Power"] = math.min(first.power, 0.1)
            end
        end
    end,
}

on {
    name = "their layout",
    event = "ruleset layout",
    run = function(layout)
        local highest = tonumber(string.match(layout.heading or "", "Highest ID'd Rule Enacted: *(%d+)")) or 0
        this().Layout, this()["Highest Number"] = layout, math.max(this()["Highest Number"], highest)
    end,
}

require("./changes")
require("./instruments")
require("./reports")
