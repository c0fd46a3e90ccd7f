--!strict
-- The mantle, and the start of a dynasty.

local hiatus = require("./hiatus")
local proposals = require("./proposals")
local Game: Holder = "Game" :: any

switch { name = "Dynasty", of = "game", default = 1, min = 1 }
switch { name = "Theme", of = "game", type = "text" }
switch { name = "Word for Player", of = "game", default = "Player" }
switch { name = "Word for Emperor", of = "game", default = "Emperor" }
-- To whom the Victor has passed the mantle.
switch { name = "Heir", type = "player", internal = true }

action {
    name = "pass the mantle",
    says = {
        "(pass|hand|offer|give) [on] the mantle [on] to <heir: player>",
        "(pass|hand|offer) <heir: player> the mantle",
    },
    clause = "Victory and Ascension",
    help = "The Victor offers eir place to another player.",
    example = "I pass the mantle to Bo.",
    by = "player",
    tags = { "hiatus" },
    act = function(player, said)
        check(Game.Victor == player, `{player} is not the Victor`)
        check(said.heir ~= player, "the mantle passes to another player")
        this().Heir = said.heir
        say(`{said.heir} becomes the Victor if e accepts the mantle.`)
    end,
}

action {
    name = "accept the mantle",
    says = { "(accept|take [up]) the mantle [from <victor: player>]" },
    clause = "Victory and Ascension",
    help = "Become the Victor, if the mantle was passed to you.",
    example = "I accept the mantle.",
    by = "player",
    tags = { "hiatus" },
    act = function(player, said)
        check(this().Heir == player, `the mantle has not been passed to {player}`)
        check(said.victor == nil or said.victor == Game.Victor, `{said.victor} is not the Victor`)
        Game.Victor = player
    end,
}

standing {
    name = "an offer of the mantle lapses",
    watches = { "Victor" },
    run = function()
        this().Heir = nil
    end,
}

action {
    name = "ascend",
    says = {
        "(ascend [to the throne]|(make|post|submit|give) (my|an) ascension address) (with|on|under) the theme [of] <theme: name> [<text: text>]",
    },
    clause = "Victory and Ascension",
    help = "The Victor becomes Emperor. A text may repeal rules and choose the words for Player and Emperor.",
    example = 'I ascend with the theme "Boats": {Repeal all dynastic rules. Call Players "Sailor" and the Emperor "Captain".}',
    by = "player",
    tags = { "hiatus" },
    act = function(player, said)
        check(Game.Victor == player, `{player} is not the Victor`)
        if said.theme:match('"') then
            hold("it is not clear where the theme ends")
        end
        Game.Emperor = player
        Game.Victor = nil
        Game.Dynasty += 1
        Game.Theme = said.theme
        for _, proposal in hiatus.open_matters("proposal", "Closed") do
            proposals.fail(proposal, "Closed")
        end
        hiatus.finish()
        if said.text then
            carry_out(said.text, this())
        end
        emit("ascension", {})
        announce(
            `Dynasty {Game.Dynasty} begins: {said.theme}`,
            `{player} is the {Game["Word for Emperor"]}, and the Hiatus is over.`
        )
    end,
}

instruction {
    name = "call",
    says = {
        "call [the] players <player: name> [and [call] the emperor <emperor: name>]",
        "call the emperor <emperor: name> [and [call] [the] players <player: name>]",
    },
    example = 'Call Players "Sailor" and the Emperor "Captain".',
    act = function(_, said)
        Game["Word for Player"] = said.player or Game["Word for Player"]
        Game["Word for Emperor"] = said.emperor or Game["Word for Emperor"]
    end,
}

-- The instrument of an Ascension Address is this contract.
local ONLY_REPEALS = "an Ascension Address can only repeal rules and choose words"

on {
    name = "power over rules",
    event = "rule change",
    run = function(event)
        check(event.instrument ~= this() or event.change == "repeal", ONLY_REPEALS)
        return "Dynastic"
    end,
}

on {
    name = "power over state",
    event = "state change",
    run = function(event)
        check(event.instrument ~= this(), ONLY_REPEALS)
    end,
}

return nil
