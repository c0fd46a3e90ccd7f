--!strict
-- For contracts that sit on any game's roster, and so can name none in `needs`.

local seated = {}

function seated.check_player(person: Holder)
    check(is(person, "player"), `only a player can do that, and {person} is not one`)
end

function seated.active(): { Holder }
    local found, has_activity = {}, meaning("Activity").switches[1] ~= nil
    for _, player in members("player") do
        if not (has_activity and player.Activity == "Inactive") then
            table.insert(found, player)
        end
    end
    return found
end

local PASSED = "the trial is over"

-- Ends an offer that `refusal` runs, so that its changes are taken back.
function seated.end_trial()
    fail(PASSED)
end

-- Why an offer would fail now, if it would. It changes nothing.
function seated.refusal(offer: string, ...: any): string?
    local reason = attempt(offer, ...).refusal
    return if reason == PASSED then nil else reason
end

return seated
