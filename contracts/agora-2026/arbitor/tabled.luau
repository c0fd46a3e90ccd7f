--!strict
-- Intents to reconsider or moot a judgement. They are measured from when they were tabled, and end with that judgement.

local docket = require("./docket")

local tabled = {}

-- `check_intent` may refuse a new one.
function tabled.watch(verb: string, check_intent: (Holder, Intent) -> ())
    on {
        name = `intent to {verb}`,
        event = "intended",
        run = function(intended)
            if intended.contract ~= this() or intended.verb ~= verb then
                return
            end
            local case = docket.current(intended.said.case)
            for _, intent in intents() do
                if intent.number == intended.number then
                    check_intent(case, intent)
                end
            end
            mention(case)
        end,
    }
end

function tabled.check_stands(case: Holder, said: Said)
    check(said.announced >= case.Judged, `the intent was about an earlier judgement of {case}`)
end

return tabled
