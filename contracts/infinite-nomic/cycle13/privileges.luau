--!strict
local Game: Holder = require("./common").Game

local NAMES = {
    "Orb Share Privilege",
    "Orb Steal Privilege",
    "Goal Selection Privilege",
    "Extra Vote Privilege",
    "Time Adjustment Privilege",
}

for _, name in NAMES do
    asset { name = name, owners = { "player" }, perishable = true }
end

-- Declares an action that uses up the Privilege of its rule.
local function privilege(
    rule: string,
    name: string,
    says: { string },
    example: string,
    effect: (Holder, Said) -> ()
)
    local patterns = {}
    for _, pattern in says do
        table.insert(patterns, `[use [my|a] {rule} to] {pattern}`)
    end
    action {
        name = name,
        says = patterns,
        clause = rule,
        help = `Uses up one {rule}.`,
        example = example,
        by = "player",
        payment = "optional",
        act = function(player, said)
            pay(player, said.payment, { [rule] = 1 })
            effect(player, said)
        end,
    }
end

privilege(
    "Orb Share Privilege",
    "share",
    { "share [2|two|my|some] orbs with <other: player>", "use [my|a] orb share privilege on <other: player>" },
    "I share Orbs with Bo.",
    function(player, said)
        check(said.other ~= player, "Orbs are shared with another player")
        grant(said.other, "Orb", 2)
    end
)

privilege(
    "Orb Steal Privilege",
    "steal",
    {
        "(steal|take) an orb from <other: player>",
        "steal [one of] <other: player>'s orb",
        "use [my|a] orb steal privilege on <other: player>",
    },
    "I steal an Orb from Bo.",
    function(player, said)
        check(said.other ~= player, "an Orb is stolen from another player")
        revoke(said.other, "Orb", math.min(1, count(said.other, "Orb")))
        grant(player, "Orb", 1)
    end
)

privilege(
    "Goal Selection Privilege",
    "activate",
    {
        "activate <goal: goal>",
        "make <goal: goal> active",
        "use [my|a] goal selection privilege on <goal: goal>",
    },
    "I activate Goal 3.",
    function(_, said)
        check(not said.goal.Active, `{said.goal} is already active`)
        said.goal.Active = true
    end
)

for _, way in
    {
        { "raise", "(raise|increase|increment)", "add (1|one) to" },
        { "lower", "(lower|decrease|reduce|decrement)", "subtract (1|one) from" },
    }
do
    privilege(
        "Time Adjustment Privilege",
        way[1],
        { `{way[2]} the [loop] instability [by (1|one)]`, `{way[3]} the [loop] instability` },
        `I {way[1]} the Loop Instability.`,
        function()
            Game["Loop Instability"] += if way[1] == "raise" then 1 else -1
        end
    )
end

return { NAMES = NAMES }
