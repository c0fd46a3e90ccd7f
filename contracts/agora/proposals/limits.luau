--!strict
-- Clause 3: where voting limits on ordinary decisions come from.
--
-- The contract that keeps them answers "voting limits" with the names of its switches. They are remembered and
-- read directly, so a vote does not run that contract's files, and the limits hold while it is suspended.

switch { name = "Limit Source", internal = true }

local limits = {}

local function source(): LimitSource?
    local known = this()["Limit Source"]
    local keeper: Holder? = known and known.contract
    return if keeper and installed(keeper) then known :: any else nil
end

function limits.ask()
    this()["Limit Source"] = emit("voting limits", {})[1] or source() or { unanswered = true }
end

on {
    name = "voting limits",
    event = "installed",
    run = function(installation)
        local has_asked = this()["Limit Source"] ~= nil
        limits.ask()
        -- Earlier code did not ask, and may have read limits from a contract that is too old to answer.
        if installation.replaced and not has_asked and not source() then
            refer(
                "No contract gives Proposals the voting limits, so each first-class voter's is now 1, with no cap. "
                    .. 'If one should, upgrade it, or have it listen for "voting limits".'
            )
        end
    end,
}

-- A player's limit before the chokey, bought votes and the cap.
function limits.own(player: Holder): number
    local known = source()
    return if known then player[known.switch] elseif player.Class == "First" then 1 else 0
end

function limits.cap(): number
    local known = source()
    return known and known.cap and known.contract[known.cap] or math.huge
end

return limits
