--!strict
-- Clause 8: Medals.

local contestmasters = require("./contestmasters")

setting {
    name = "Medal Objections",
    rule = "Contests",
    figure = "for it without {} objections",
    default = 2,
    min = 1,
    help = "How many objections stop a new Medal.",
}

asset { name = "Medal", owners = { "contract", "citizen" }, fixed = true }

action {
    name = "create a Medal",
    rule = "Contests",
    clause = "8",
    help = "As contestmaster, create a Medal for your contest without {Medal Objections} objections.",
    example = "I intend, without 2 objections, to create a Medal in the possession of The Grid.",
    says = { "@create Medal" },
    dependent = function(): { Way }?
        return { { method = "objection", n = this()["Medal Objections"] } }
    end,
    act = function(master, said)
        local mastered, lot = contestmasters.mastered_by(master), said.what[1]
        check(#mastered > 0, `only a contestmaster can create a Medal, and {master} is none`)
        local pact = said.to
            or lot.owner
            or if #mastered == 1 then mastered[1] else hold("it names no contest")
        check(table.find(mastered, pact), `a Medal is created for one's own contest, such as {mastered[1]}`)
        check(lot.count == 1, "Medals are created one at a time")
        grant(pact, "Medal")
    end,
}

-- The calling contest hands its Medal to a party.
offer {
    name = "present_medal",
    run = function(to: Holder)
        local pact = caller()
        check(is(to, `party to {pact}`), `{to} is not a party to {pact}`)
        check(not table.find(contestmasters.mastered_by(to), pact), "a Medal never goes to the contestmaster")
        transfer(pact, to, "Medal")
    end,
}

local function forfeit_medals(pact: Holder)
    if is(pact, "contract") and count(pact, "Medal") > 0 then
        revoke(pact, "Medal", count(pact, "Medal"))
    end
end

on {
    name = "amending destroys the Medal",
    event = "contract amended",
    run = function(amendment)
        forfeit_medals(amendment.contract)
    end,
}

standing {
    name = "so does a text that the officer sets",
    watches = { "Text" },
    run = function(changes)
        for _, change in changes do
            forfeit_medals(change.holder)
        end
    end,
}

local WIN = "(win [the game]|(announce|claim|declare) (a win|my win|victory|that I win [the game]))"

action {
    name = "win by Medal",
    rule = "Winning",
    clause = "8",
    help = "Announce a win, which uses up your Medal.",
    example = "I announce a win with my Medal.",
    says = {
        `{WIN} (by|with|using|by using|by means of|by virtue of|by holding|using up|spending) [my|a] Medal`,

        "(announce|claim|declare) (a win|my win|victory|that I win [the game])",
        "win [the game]",
        "(make|publish|issue) a win announcement",
        "(use|spend|destroy|use up|redeem) [my|a] Medal [in order] to win [the game]",
        "^[this is a] win announcement ",
    },
    by = "citizen",
    act = function(player)
        check(count(player, "Medal") > 0, `{player} has no Medal to win with`)
        revoke(player, "Medal")
        call("players.win", player, "with a Medal")
    end,
}

return {}
