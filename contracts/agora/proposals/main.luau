--!strict
contract {
    title = "Proposals",
    interface = 1,
    summary = "Players submit proposals, vote on them each week, and adopt them.",
    needs = { "players", "offices", "rules", "notes" },
}

local closing = require("lib/closing")

class { name = "proposal", called = { "proposal", "prop", "p" } }
class { name = "pooled proposal", called = { "proposal in the Pool" } }
class { name = "recent decision" }
class { name = "open decision", called = { "proposal in its voting period" } }

setting {
    name = "Weekly Proposals",
    default = 100,
    min = 1,
    secured = 3,
    help = "The most from one player in a week.",
}
setting {
    name = "Voting Days",
    default = 7,
    min = 1,
    max = 365,
    secured = 3,
    rule = "Proposals",
    figure = "voting lasts {} days",
    help = "The voting period.",
}
closing.setting("Majority", "If set, the votes FOR that adopt a proposal with an adoption index of 1.", 3)
closing.setting("Quorum", "If set, the voters that a decision needs.", 2)
setting { name = "Quorum Divisor", default = 3, min = 1, secured = 2, help = "Quorum is the voters over this." }
setting {
    name = "Least Quorum",
    default = 5,
    min = 0,
    secured = 2,
    rule = "Voting",
    figure = "but at least {}, or all",
    help = "Unless there are fewer voters.",
}
setting {
    name = "Democratic Index",
    type = "decimal",
    default = 2,
    min = 1,
    secured = 3,
    rule = "Voting",
    figure = "adoption index is {} or more",
    help = "From this adoption index up, a decision is democratic.",
}
setting {
    name = "Democracy Support",
    default = 2,
    min = 1,
    secured = 2,
    help = "To make a decision democratic.",
}
setting { name = "Own Vote Price", default = 2, min = 1, secured = 2, help = "Notes for one more vote." }
setting { name = "Gift Vote Price", default = 1, min = 1, secured = 2, help = "Notes for another's vote." }

-- What voters were shown cannot be changed by a lesser proposal.
local function property(declared: Switch)
    declared.of = "proposal"
    declared.secured = 3
    switch(declared)
end

property { name = "Title", type = "text" }
property { name = "Author", type = "person" }
property { name = "Coauthors", type = "text" }
property { name = "Text", type = "text" }
property { name = "AI", called = { "Adoption Index" }, type = "decimal", default = 1, min = 1, max = 9.9 }
property { name = "II", called = { "Interest Index" }, default = 1, min = 0, max = 3 }
property { name = "Class", values = { "Ordinary", "Democratic" }, default = "Ordinary" }
property {
    name = "Status",
    values = { "Pool", "Voting", "Adopted", "Rejected", "Failed Quorum", "Withdrawn" },
    default = "Pool",
}
property { name = "Tally", type = "text" }
property {
    name = "Power",
    type = "decimal",
    derived = function(proposal)
        return if proposal.Status == "Adopted" then math.min(4, proposal.AI) else 0
    end,
}

for _, name in { "Opened", "Closes", "Extended", "Roll", "Result", "Decided" } do
    switch { name = name, of = "proposal", internal = true }
end
-- By voter. The first proposal of a distribution keeps the Electorate for all, and each one's Roll names it.
for _, name in { "Electorate", "Ballots", "Bought", "Voted" } do
    switch { name = name, of = "proposal", internal = true, keyed = true }
end

on {
    name = "offices",
    event = "install",
    run = function()
        call("offices.establish", "Promotor")
        call("offices.establish", "Assessor")
    end,
}

require("./pool")
require("./ballots")
require("./decisions")
require("./effects")
require("lib/proposal-adoption")
require("./reports")
