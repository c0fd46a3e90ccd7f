--!strict
-- Takes from a resolution that a person wrote the number of voters that sets the next quorum.

on {
    name = "voters as reported",
    event = "report item",
    run = function(item)
        local last: number? = nil
        for count in item.text:gmatch("BALLOTS: +(%d+)") do
            last = tonumber(count)
        end
        if last and item.office == "Assessor" then
            this()["Last Voters"] = last
            say(`the last referendum had {last} voters, which sets the next quorum`)
        end
    end,
}

return {}
