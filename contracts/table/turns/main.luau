--!strict
contract {
    title = "Turns",
    interface = 1,
    summary = "Whose turn it is, in a game where players take turns.",
}

local seated = require("lib/seated")

setting {
    name = "Turn Order",
    values = { "None", "Alphabetical", "Reverse Alphabetical", "Joining", "Random" },
    default = "None",
    help = "The order in which active players take turns. A random one is drawn for each round.",
}
setting { name = "Passing", default = true, help = "Whether a player can end eir turn by saying so." }

switch { name = "Current Player", type = "person" }
switch { name = "Turn Number", default = 0, min = 0 }
switch { name = "Round Number", default = 0, min = 0 }
switch { name = "Turn Began", type = "time" }
-- "open"; "moved" while the turn waits for something other than its player; "over" until the next begins.
switch { name = "Stage", values = { "open", "moved", "over" }, default = "over", internal = true }
-- Turns began before anyone had joined, and nobody has moved, so whoever now comes first goes first.
switch { name = "Gathering", default = true, internal = true }
switch { name = "Streak", default = 0, internal = true }
switch { name = "Joined", of = "person", type = "number", internal = true }
switch { name = "Lot", of = "person", type = "number", internal = true }

-- Of turns that are over at once, as when every player's is skipped, before the next waits an hour.
local LONGEST_STREAK = 50

local function is_active(player: Holder?): boolean
    return player ~= nil
        and is(player, "player")
        and not (meaning("Activity").switches[1] and player.Activity == "Inactive")
end

local function is_before(left: Holder, right: Holder): boolean
    local order = this()["Turn Order"]
    local field = if order == "Joining" then "Joined" elseif order == "Random" then "Lot" else nil
    if field and (left[field] or 0) ~= (right[field] or 0) then
        return (left[field] or 0) < (right[field] or 0)
    elseif order == "Reverse Alphabetical" then
        left, right = right, left
    end
    local one, other = left.name:lower(), right.name:lower()
    return one < other or one == other and left.name < right.name
end

-- The first active player after someone, or the very first.
local function first_after(earlier: Holder?, among: { Holder }): Holder?
    local first: Holder? = nil
    for _, player in among do
        if (not earlier or is_before(earlier, player)) and (not first or is_before(player, first)) then
            first = player
        end
    end
    return first
end

local function begin_next()
    local turns, players = this(), seated.active()
    local is_first = turns["Turn Number"] == 0
    local player = if is_first then nil else first_after(turns["Current Player"], players)
    if not player then
        if not is_first then
            emit("round ended", {})
        end
        for _, each in if turns["Turn Order"] == "Random" then players else {} do
            each.Lot = roll(1e6, each.name)
        end
        turns["Round Number"] += 1
        emit("round began", {})
    end
    local next_player = player or first_after(nil, players) :: Holder
    turns.Streak = if turns["Turn Began"] == now() then turns.Streak + 1 else 0
    turns["Current Player"], turns["Turn Began"], turns.Stage = next_player, now(), "open"
    turns["Turn Number"] += 1
    say(`It is {next_player}'s turn.`)
    if not turns.Gathering then
        announce(
            `It is {next_player}'s turn`,
            `Turn {turns["Turn Number"]}, in round {turns["Round Number"]}, is {next_player}'s.`
        )
    end
    emit("turn began", { actor = next_player })
end

local function finish(is_skipped: boolean?)
    local turns = this()
    if turns.Stage == "over" then
        return
    end
    turns.Stage, turns.Gathering = "over", false
    if is_skipped then
        say(`{turns["Current Player"]}'s turn is skipped.`)
        emit("turn skipped", { actor = turns["Current Player"] })
    end
    emit("turn ended", { actor = turns["Current Player"] })
    schedule("next", if turns.Streak < LONGEST_STREAK then now() else now() + HOUR)
end

timer {
    name = "next",
    order = 90,
    clause = "1",
    help = "The turn moves on",
    run = function()
        local turns, players = this(), seated.active()
        if turns["Turn Order"] == "None" then
            turns["Current Player"], turns.Stage = nil, "over"
        elseif turns.Gathering and turns["Turn Number"] > 0 then
            turns["Current Player"] = first_after(nil, players)
        elseif turns.Stage == "open" and not is_active(turns["Current Player"]) then
            finish()
        elseif turns.Stage == "over" and #players > 0 then
            begin_next()
        end
    end,
}

local function review()
    local turns = this()
    local is_idle = turns["Turn Order"] == "None"
    local is_settled = turns.Stage ~= "over" and not turns.Gathering and is_active(turns["Current Player"])
    if if is_idle then turns["Current Player"] ~= nil else not is_settled then
        turns.Gathering = turns.Gathering and (turns["Turn Number"] > 0 or #members("player") < 2)
        schedule("next", now())
    end
end

local function number_newcomers()
    local newcomers: { Holder } = {}
    for _, player in if meaning("player").class then members("player") else {} do
        if not player.Joined then
            newcomers[#newcomers + 1] = player
        end
    end
    if installed("players") then
        table.sort(newcomers, function(left: Holder, right: Holder)
            local one, other = left["Registered At"] or 0, right["Registered At"] or 0
            return one < other or one == other and left.name < right.name
        end)
    end
    for _, player in newcomers do
        player.Joined = next_number("joining")
    end
end

on { name = "those who play already", event = "install", run = number_newcomers }
on { name = "a rule's sentences", event = "texts changed", run = review }

standing {
    name = "who plays",
    watches = { "player", "Activity", "Turn Order" },
    order = 80,
    run = function(changes)
        for _, change in changes do
            if change.name == "player" and change.after then
                change.holder.Joined = next_number("joining")
            end
        end
        review()
    end,
}

local function is_current(player: Holder?): boolean
    return this().Stage ~= "over" and this()["Current Player"] == player
end

action {
    name = "pass",
    clause = "2",
    help = "End your turn.",
    example = "I end my turn.",
    says = { "(end|finish|pass|skip|forfeit) (my|this) turn", "pass" },
    act = function(player)
        seated.check_player(player)
        check(this()["Turn Order"] ~= "None", "players do not take turns")
        check(is_current(player), `it is {this()["Current Player"] or "nobody"}'s turn`)
        check(this().Stage == "open", "the turn ends when its vote does")
        check(this().Passing, "the rules do not let a turn be passed")
        finish()
    end,
}

-- The player that the turn is waiting for, if any.
offer {
    name = "awaited",
    run = function(): Holder?
        return if this().Stage == "open" then this()["Current Player"] else nil
    end,
}

offer {
    name = "moved",
    rules_only = true,
    run = function(player: Holder): boolean
        local is_move = is_current(player) and this().Stage == "open"
        if is_move then
            this().Stage, this().Gathering = "moved", false
        end
        return is_move
    end,
}

offer {
    name = "skip",
    rules_only = true,
    run = function(player: Holder)
        if is_current(player) and this().Stage == "open" then
            finish(true)
        end
    end,
}

offer {
    name = "reopen",
    rules_only = true,
    run = function()
        this().Stage = if this().Stage == "moved" then "open" else this().Stage
    end,
}

offer { name = "finish", rules_only = true, run = finish }

-- The active player before someone, in the order of turns.
offer {
    name = "before",
    run = function(later: Holder): Holder?
        local players, last: Holder? = seated.active(), nil
        table.sort(players, is_before)
        for _, player in players do
            last = if is_before(player, later) then player else last
        end
        return last or players[#players]
    end,
}
