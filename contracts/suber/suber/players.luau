--!strict
-- Clause 1: Points, activity, wins and offices.

switch { name = "Points", of = "player", called = { "Score" }, default = 0 }
switch { name = "Votes", of = "player", default = 1, min = 0, help = "How many votes eir ballot counts for." }
switch { name = "Wins", of = "person", default = 0, min = 0 }
switch { name = "Activity", of = "player", values = { "Active", "Inactive" }, default = "Active" }

class { name = "office" }
switch { name = "Holder", of = "office", type = "player" }

action {
    name = "go on or come off hold",
    clause = "1",
    help = "Sit out turns and votes, or come back. Voting or proposing brings you back too.",
    example = "I become inactive.",
    says = { "@activity", "@flip Activity" },
    by = "player",
    act = function(player, said)
        local state = said.state or said.value or "Active"
        check((said.who or said.holder or player) == player, "a player can change only eir own Activity")
        check(player.Activity ~= state, `{player} is already {string.lower(state)}`)
        player.Activity = state
    end,
}

action {
    name = "resign",
    clause = "1",
    unlisted = true,
    says = { "(resign [as|from]|step down as) <office: office>" },
    act = function(player, said)
        check(said.office.Holder == player, `{player} is not the {said.office}`)
        said.office.Holder = nil
    end,
}

offer {
    name = "win",
    rules_only = true,
    run = function(winner: Holder, how: string)
        check(is(winner, "player"), `{winner} is not a player`)
        winner.Wins += 1
        say(`{winner} wins the game {how}.`)
        announce(
            `{winner} wins`,
            `{winner} has won the game {how}. The daemon goes on keeping it for as long as you play.`
        )
        emit("won", { winner = winner, how = how })
    end,
}

local function remove(player: Holder)
    check(is(player, "player"), `{player} is not a player`)
    expel(player, "player")
    say(`{player} is no longer a player.`)
    emit("left", { actor = player })
end

offer { name = "expel", rules_only = true, run = remove }

action {
    name = "forfeit",
    clause = "1",
    unlisted = true,
    says = { "forfeit (the|this) game" },
    by = "player",
    tags = { "membership", "grave" },
    act = remove,
}

return {}
