--!strict
contract {
    title = "Proposal Pool",
    interface = 1,
    summary = "Players submit proposals, and the Promotor numbers and distributes them.",
    needs = { "registrar", "adop", "decisions" },
    concerns = { "proposal", "pool" },
}

class { name = "proposal", called = { "proposal", "prop", "p" } }
-- A proposal has no number until it is distributed, and is "Submission 7" until then.
class { name = "submission" }
class { name = "pooled proposal", called = { "proposal in the Pool" } }

setting {
    name = "Democratic Index",
    type = "decimal",
    default = 3,
    min = 1,
    secured = 2,
    help = "From this adoption index up, a proposal is democratic.",
}
setting {
    name = "Democracy Consent",
    default = 2,
    min = 1,
    secured = 2,
    help = "To make a proposal democratic.",
}
setting {
    name = "Recycling Days",
    default = 7,
    min = 0,
    help = "To put one that failed quorum back in the Pool.",
}
setting {
    name = "Next Number",
    default = 1,
    min = 1,
    help = "The number that the next distribution starts from.",
}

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
property { name = "Class", values = { "Ordinary", "Democratic" }, default = "Ordinary" }
property {
    name = "Status",
    values = { "Pool", "Voting", "Adopted", "Rejected", "Failed Quorum", "Withdrawn" },
    default = "Pool",
}
property {
    name = "Power",
    type = "decimal",
    derived = function(proposal)
        return if proposal.Status == "Adopted" then math.min(4, proposal.AI) else 0
    end,
}
switch { name = "Pooled", of = "proposal", type = "time", internal = true }
switch { name = "Decided", of = "proposal", type = "time", internal = true }

require("./pool")
require("./distribution")
require("./reports")
require("./reported")
require("lib/proposal-effects")
require("lib/proposal-adoption")
