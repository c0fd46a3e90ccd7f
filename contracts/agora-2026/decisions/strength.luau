--!strict
-- Rules 2422, 2481, 2556, 2632 and 2722.

local strength = {}

function strength.is_festive(person: Holder): boolean
    return this().Festivity > 0 and person.Laudability >= this().Festivity
end

-- Gives a function from a voter to eir strength now.
function strength.on(is_ordinary: boolean): (Holder) -> number
    local rules = this()
    local complexity: { [Holder]: number } = {}
    for _, office in if is_ordinary then flipped("Holder") else {} do
        if is(office, "office") then
            complexity[office.Holder] = (complexity[office.Holder] or 0) + office.Complexity
        end
    end
    return function(voter: Holder): number
        if rules.Festivity > 0 then
            return if strength.is_festive(voter) then rules["Most Strength"] else 0
        end
        local sum = rules["Base Strength"]
            - count(voter, "Blot") // rules["Blots a Strength"]
            + math.min(complexity[voter] or 0, rules["Most Office Strength"])
            + (if voter.Aggression == "Ruthless" then 1 else 0)
            + voter["Strength Adjustment"]
        return math.clamp(sum, 0, rules["Most Strength"])
    end
end

return strength
