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

-- Those who could take the case and have not had it, the one who has waited longest first.
function bench.in_turn(case: Holder, sits: (Holder) -> boolean): { Holder }
    local players: { Holder }, place: { [Holder]: { number } } = {}, {}
    for index, player in members("player") do
        local has_had_it = player == case.Judge or table.find(case.Recused or {}, player)
        if sits(player) and not has_had_it and not bench.bar(case, player) then
            table.insert(players, player)
            place[player] = { player["Last Assigned"], index }
        end
    end
    table.sort(players, function(left: Holder, right: Holder)
        local first, second = place[left], place[right]
        return if first[1] == second[1] then first[2] < second[2] else first[1] < second[1]
    end)
    return players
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
