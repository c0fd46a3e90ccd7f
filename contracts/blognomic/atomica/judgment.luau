--!strict
-- Calls for Judgment.

local hiatus = require("./hiatus")
local votes = require("./votes")
local Game: Holder = "Game" :: any

class { name = "CfJ" }
switch { name = "Status", of = "CfJ", values = { "Pending", "Enacted", "Failed" }, default = "Pending" }
switch { name = "Timeout", of = "CfJ", type = "time", internal = true }

action {
    name = "call for judgment",
    says = { "@cfj" },
    clause = "Calls for Judgment",
    help = "Put an urgent change to the vote, outside the queue. Sent privately, it is anonymous.",
    example = 'I call for judgment: {Repeal the rule titled "Tea".}',
    by = "player",
    forum = "any",
    tags = { "hiatus" },
    act = function(player, said)
        local mail = message()
        local cfj =
            call("matters.submit", "CfJ", "CfJ", said.text, if mail and mail.private then nil else player)
        cfj.Timeout = now() + (if Game.Hiatus then 2 else 4) * DAY
    end,
}

local judgment = {}

function judgment.add_duties(add: (Time, () -> ()) -> ())
    for _, cfj in hiatus.open_matters("CfJ", "Pending") do
        local counts, quorum = votes.count(cfj), Game.Quorum
        local is_decided = counts.FOR > quorum or counts.AGAINST >= quorum
        add(if is_decided then now() else cfj.Timeout, function()
            call("matters.settle", cfj, if counts.FOR > counts.AGAINST then "Enacted" else "Failed")
        end)
    end
end

return judgment
