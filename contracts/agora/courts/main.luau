--!strict
contract {
    title = "Courts",
    interface = 1,
    summary = "Anyone can call for judgement on a statement, and a player judges it.",
    rule = "Judgement",
    needs = { "players", "offices" },
}

class { name = "cfj", called = { "CFJ", "case", "call for judgement", "call for judgment", "inquiry case" } }
class { name = "open case" }

words {
    name = "judgement",
    values = { "TRUE", "FALSE", "UNDECIDABLE", "IRRELEVANT", "UNDETERMINED", "MALFORMED" },
    aliases = { YES = "TRUE", NO = "FALSE" },
}
words { name = "disposition", values = { "AFFIRM", "REMAND", "REASSIGN", "OVERRULE" } }

setting {
    name = "Assigning Days",
    default = 7,
    min = 0,
    max = 365,
    help = "Then the next player in turn is assigned.",
}
setting {
    name = "Judging Days",
    figure = "answer within {} days",
    default = 7,
    min = 1,
    max = 365,
    help = "For a judgement or an opinion to be on time.",
}
setting { name = "Recusal Days", default = 14, min = 1, max = 365, help = "Then a silent judge is replaced." }
setting {
    name = "Appeal Days",
    default = 14,
    min = 0,
    max = 365,
    help = "How long a judgement can be appealed.",
}
setting { name = "Appeal Support", default = 2, min = 1, help = "The support that an appeal needs." }
setting { name = "Panel Size", default = 3, min = 1, help = "The players who hear an appeal." }
setting {
    name = "Weekly Cases",
    default = 5,
    min = 1,
    help = "A caller's further cases in a week can be refused.",
}

setting { name = "Most Weekly Cases", default = 100, min = 1, help = "Beyond these, a call fails." }

switch { name = "Statement", of = "cfj", called = { "Text" }, type = "text" }
switch { name = "Caller", of = "cfj", type = "person" }
switch { name = "Barred", of = "cfj", type = "person" }
switch { name = "II", of = "cfj", called = { "Interest Index" }, default = 1, min = 0, max = 3 }
switch { name = "Judge", of = "cfj", type = "person" }
switch { name = "Judgement", of = "cfj", called = { "Judgment" }, type = "judgement" }
switch { name = "Panel", of = "cfj", type = "list of person" }
switch {
    name = "Status",
    of = "cfj",
    type = "text",
    derived = function(case)
        if case.Dropped or #case.Panel > 0 then
            return case.Dropped or "Appealed"
        end
        return if case.Judgement then "Judged" elseif case.Judge then "Assigned" else "Open"
    end,
}

for _, name in { "Called", "Due", "Judged", "Dropped", "Excess", "Recused", "Opinions", "Final" } do
    switch { name = name, of = "cfj", internal = true }
end
switch { name = "Cases Called", of = "person", internal = true }
require("lib/bench").declare()

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Clerk of the Courts", "CotC")
    end,
}

require("./cases")
require("./appeals")
require("./docket")
