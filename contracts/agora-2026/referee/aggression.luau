--!strict
-- Clause 7: Aggression.

local MONTHS = 3

switch { name = "Aggression", of = "player", values = { "Negligible", "Ruthless" }, default = "Negligible" }
switch { name = "Ruthless Since", of = "player", type = "time" }

standing {
    name = "ruthless since",
    watches = { "Aggression" },
    run = function(changes)
        for _, change in changes do
            local player = change.holder
            if is(player, "player") then
                player["Ruthless Since"] = if player.Aggression == "Ruthless"
                    then player["Ruthless Since"] or now()
                    else nil
            end
        end
    end,
}

local function flip(player: Holder, said: Said, value: string)
    check((said.holder or player) == player, "a player can flip only eir own Aggression")
    check(player.Aggression ~= value, `{player}'s Aggression is already {value}`)
    player.Aggression = value
end

action {
    name = "become ruthless",
    clause = "7",
    help = "Gain 1 voting strength, and be punished as hard as the rules allow.",
    example = "I become Ruthless.",
    says = { "@flip Aggression", "(become|go|make myself|declare myself) ruthless" },
    by = "player",
    applies = { "not", { "=", "$value", "Negligible" } },
    act = function(player, said)
        flip(player, said, "Ruthless")
    end,
}

action {
    name = "relent",
    clause = "7",
    help = "Stop being Ruthless: with Agoran consent, or by announcement after three months.",
    example = "I flip my Aggression to Negligible.",
    says = {
        "@flip Aggression",
        "(become|make myself) negligible",
        "cease (to be|being) ruthless",
    },
    by = "player",
    applies = { "not", { "=", "$value", "Ruthless" } },
    dependent = function(player: Holder): { Way }?
        local since = player["Ruthless Since"]
        local ways: { Way } = { { method = "consent" } }
        if not since or now() >= add_months(since, MONTHS) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(player, said)
        flip(player, said, "Negligible")
    end,
}

return {}
