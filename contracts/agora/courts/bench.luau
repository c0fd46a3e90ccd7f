--!strict
-- Who can judge a case, and which case a player means.

local shared = require("lib/bench")
local thread = require("lib/thread")

local bench = { bar = shared.bar, take_turn = shared.take_turn, recuse = shared.recuse }

function bench.in_turn(case: Holder, wanted: number): { Holder }
    return shared.in_turn(case, function(player: Holder): boolean
        return player.Class == "First"
    end, wanted)
end

-- The case named, else that of the thread, else the only open one that `fits`.
function bench.meant(said: Said, fits: (Holder) -> any, none: string): Holder
    local found = { said.case }
    local mail = message()
    for _, holder in if mail and #found == 0 then mail.about else {} do
        if is(holder, "cfj") then
            table.insert(found, holder)
        end
    end
    if #found == 0 then
        for _, case in members("open case") do
            if fits(case) then
                table.insert(found, case)
            end
        end
        found = thread.guessed(found)
    end
    check(#found > 0, none)
    mention(thread.only(found))
    return found[1]
end

return bench
