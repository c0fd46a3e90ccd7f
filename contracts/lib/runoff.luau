--!strict
-- Instant runoff: the option with the fewest first choices drops out, until one has a majority.

export type Ballot = { ranking: { string }, weight: number? }

local runoff = {}

-- `break_tie` chooses which of some tied options drops out. Gives the winner, if any ballot counts, and each round in words.
function runoff.winner(
    options: { string },
    ballots: { Ballot },
    break_tie: ({ string }) -> string
): (string?, { string })
    local standing: { string }, rounds: { string } = table.clone(options), {}
    while true do
        local votes: { [string]: number }, total = {}, 0
        for _, ballot in ballots do
            for _, choice in ballot.ranking do
                if table.find(standing, choice) then
                    votes[choice] = (votes[choice] or 0) + (ballot.weight or 1)
                    total += ballot.weight or 1
                    break
                end
            end
        end
        local shown: { string }, weakest: { string } = {}, {}
        local fewest, leader = math.huge, nil :: string?
        for _, option in standing do
            local own = votes[option] or 0
            if own > 0 then
                table.insert(shown, `{option} {own}`)
            end
            leader = if 2 * own > total then option else leader
            fewest, weakest = math.min(fewest, own), if own < fewest then {} else weakest
            if own == fewest then
                table.insert(weakest, option)
            end
        end
        if total == 0 then
            return nil, rounds
        end
        local round = table.concat(shown, ", ")
        if round ~= rounds[#rounds] then
            table.insert(rounds, round)
        end
        if leader then
            return leader, rounds
        end
        -- Options with no votes change nothing by dropping out, so they need no tie broken.
        for _, out in if fewest == 0 or #weakest == 1 then weakest else { break_tie(weakest) } do
            table.remove(standing, table.find(standing, out))
        end
    end
end

return runoff
