--!strict
-- Who can judge a case, and which case a player means.

local bench = {}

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
function bench.in_turn(case: Holder): { Holder }
    local players: { Holder }, place: { [Holder]: { number } } = {}, {}
    for index, player in members("player") do
        local has_had_it = player == case.Judge or table.find(case.Recused or {}, player)
        if player.Class == "First" and not has_had_it and not bench.bar(case, player) then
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

-- The case named, else that of the thread, else the only open one that `fits`.
function bench.meant(said: Said, fits: (Holder) -> any, none: string): Holder
    local found = { said.case }
    local mail = message()
    for _, holder in if mail and #found == 0 then mail.about else {} do
        if is(holder, "cfj") then
            table.insert(found, holder)
        end
    end
    for _, case in if #found == 0 then members("open case") else {} do
        if fits(case) then
            table.insert(found, case)
        end
    end
    check(#found > 0, none)
    if #found > 1 then
        hold(`it could mean {table.concat(found :: any, " or ")}; give the number`)
    end
    mention(found[1])
    return found[1]
end

return bench
