--!strict
-- Declarations of Victory.

local hiatus = require("./hiatus")
local votes = require("./votes")
local Game: Holder = "Game" :: any

local SOONEST = 12 * HOUR
local LATEST = 24 * HOUR

class { name = "DoV" }
switch { name = "Status", of = "DoV", values = { "Active", "Passed", "Failed" }, default = "Active" }
switch { name = "Victory", of = "player", default = false }
switch { name = "Victor", of = "game", type = "player" }

action {
    name = "declare victory",
    says = {
        "(declare|claim) [my] victory [<text: text>]",
        "(submit|make|post) a (declaration of victory|dov) [<text: text>]",
    },
    clause = "Victory and Ascension",
    help = "Ask the players to agree that you have won. The game goes into Hiatus.",
    example = "I declare victory.",
    by = "player",
    tags = { "hiatus" },
    act = function(player, said)
        check(Game.Emperor ~= player, "the Emperor cannot declare victory")
        for _, dov in hiatus.open_matters("DoV", "Active") do
            check(dov.Author ~= player, `{player}'s {dov} is still Active`)
        end
        emit("claim of victory", { actor = player })
        call("matters.submit", "DoV", "DoV", said.text or `{player} declares victory.`, player)
        hiatus.begin()
    end,
}

local function pass(dov: Holder)
    call("matters.settle", dov, "Passed")
    Game.Victor = dov.Author
    -- An ascension may have ended the Hiatus since this was declared.
    hiatus.begin()
    for _, other in hiatus.open_matters("DoV", "Active") do
        call("matters.settle", other, "Failed", `{dov} has passed`)
    end
    for _, player in flipped("Victory") do
        player.Victory = nil
    end
    emit("victory", {})
    announce(
        `{dov.Author} is the Victor`,
        `The Hiatus lasts until {dov.Author}, or whoever accepts the mantle, ascends.`
    )
end

local victory = {}

function victory.add_duties(add: (Time, () -> ()) -> ())
    for _, dov in hiatus.open_matters("DoV", "Active") do
        local counts = votes.count(dov)
        local has_quorum = counts.FOR + counts.AGAINST >= Game.Quorum
        add(dov.Submitted + (if has_quorum and votes.emperors(dov) then SOONEST else LATEST), function()
            if has_quorum and counts.FOR > counts.AGAINST and is(dov.Author, "player") then
                pass(dov)
            else
                call("matters.settle", dov, "Failed")
            end
        end)
    end
end

return victory
