--!strict
-- Who can judge a case, and whose turn it is. A case has `Caller`, `Barred`, `Judge` and `Recused`.

local bench = {}

function bench.declare()
    switch { name = "Last Assigned", of = "person", internal = true, default = 0 }
    switch { name = "Assignments", internal = true, default = 0 }
end

-- Why the person cannot be given the case, if e cannot.
function bench.bar(case: Holder, person: Holder): string?
    if not is(person, "player") or person.Activity ~= "Active" then
        return `{person} is not an active player`
    elseif person == case.Caller then
        return `{person} called {case}`
    end
    return if person == case.Barred then `{person} is barred from {case}` else nil
end

-- Those who could take the case and have not had it, the one who has waited longest first. It stops at `wanted`.
function bench.in_turn(case: Holder, sits: (Holder) -> boolean, wanted: number?): { Holder }
    local able: { Holder }, seen = {}, 0
    repeat
        local most = 2 * seen + 8
        local waiting = ranked("player", "Last Assigned", most)
        for index = seen + 1, #waiting do
            local player = waiting[index]
            local has_had_it = player == case.Judge or table.find(case.Recused or {}, player)
            if sits(player) and not has_had_it and not bench.bar(case, player) then
                table.insert(able, player)
            end
            if #able == wanted then
                return able
            end
        end
        seen = #waiting
    until seen < most
    return able
end

function bench.take_turn(person: Holder)
    this().Assignments += 1
    person["Last Assigned"] = this().Assignments
end

function bench.recuse(case: Holder)
    local recused = case.Recused or {}
    table.insert(recused, case.Judge)
    case.Recused = recused
    case.Judge = nil
end

return bench
