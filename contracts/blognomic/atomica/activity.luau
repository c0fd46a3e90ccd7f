--!strict
-- Active and Idle players, and Quorum.

local IDLE_AFTER = 168 * HOUR

switch { name = "Activity", of = "player", values = { "Active", "Idle" }, default = "Active" }
switch { name = "Last Stirred", of = "player", type = "time", internal = true }

local activity = {}

function activity.active(): { Holder }
    local active = {}
    for _, player in members("player") do
        if player.Activity == "Active" then
            table.insert(active, player)
        end
    end
    return active
end

function activity.stir(player: Holder)
    if is(player, "player") then
        player["Last Stirred"] = now()
    end
end

function activity.idles_at(player: Holder): Time
    return (player["Last Stirred"] or now()) + IDLE_AFTER
end

function activity.add_duties(add: (Time, () -> ()) -> ())
    for _, player in activity.active() do
        add(activity.idles_at(player), function()
            player.Activity = "Idle"
            announce(`{player} is Idle`, `{player} has been silent for a week. To return, write "I unidle."`)
        end)
    end
end

switch {
    name = "Quorum",
    of = "game",
    type = "number",
    derived = function()
        return #activity.active() // 2 + 1
    end,
}

local function become(player: Holder, state: string)
    check(player.Activity ~= state, `{player} is already {state}`)
    player.Activity = state
    activity.stir(player)
end

local function own_state(name: string, state: string, says: { string }, help: string)
    action {
        name = name,
        says = says,
        clause = "Players",
        help = help,
        example = `I {name}.`,
        by = "player",
        tags = { "membership" },
        act = function(player)
            become(player, state)
        end,
    }
end

own_state(
    "go idle",
    "Idle",
    { "(go|become) idle", "idle [myself]", "make myself idle" },
    "Stop counting toward Quorum."
)
own_state(
    "unidle",
    "Active",
    { "(unidle|un-idle|deidle|de-idle) [myself]", "(become|go) (unidle|unidled)", "cease (to be|being) idle" },
    "Become Active again."
)

action {
    name = "change activity",
    says = { "@activity", "@flip Activity" },
    clause = "Players",
    unlisted = true,
    by = "player",
    tags = { "membership" },
    act = function(player, said)
        check((said.who or said.holder or player) == player, "a player changes only eir own Activity")
        become(player, if (said.state or said.value) == "Active" then "Active" else "Idle")
    end,
}

on {
    name = "joining",
    event = "joined",
    run = function(event)
        activity.stir(event.actor)
    end,
}

on {
    name = "the Idle do nothing",
    event = "before act",
    run = function(act)
        if is(act.actor, "player") and act.actor.Activity == "Idle" then
            check(table.find(act.tags, "membership"), `{act.actor} is Idle, and must first write "I unidle."`)
        end
    end,
}

-- Otherwise a long-silent player whom a proposal or the officer makes Active would be Idle again at once.
standing {
    name = "woken",
    watches = { "Activity" },
    order = 20,
    run = function(changes)
        for _, change in changes do
            local player = change.holder
            if
                is(player, "player")
                and player.Activity == "Active"
                and activity.idles_at(player) <= now()
            then
                activity.stir(player)
            end
        end
    end,
}

return activity
