--!strict
-- Conditions on an act that the engine's intents do not check (Rules 1728 and 2124).

local tabled = {}

-- Refuses an act "with notice" whose intent is too young. An intent may state any period, whatever the rule asks.
function tabled.check_notice(said: Said, days: number)
    local ready = (said.announced or 0) + days * DAY
    check(now() >= ready, `that takes {days} days' notice, so it can be done from {date(ready)}`)
end

return tabled
