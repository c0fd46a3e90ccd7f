--!strict
-- What pushing does to the Boulder, and what paying does to the Veblen.

-- Rule 2683.
local function push(player: Holder, card: number)
    local boulder = this()
    allow(player, "push the Boulder", { per = "week" })
    boulder.Height += 1
    boulder["Pushes This Week"] += 1
    boulder["Best Card This Week"] = math.max(boulder["Best Card This Week"], card)
    boulder["Greatest Height"] = math.max(boulder["Greatest Height"], boulder.Height)
end

action {
    name = "push",
    help = "Push the Boulder, once a week.",
    example = "I push the boulder.",
    says = { "(push|shove) the boulder [up [the hill]|uphill]" },
    by = "player",
    act = function(player)
        push(player, 0)
    end,
}

duty {
    name = "roll",
    help = "The Boulder's slope grows, or it rolls back",
    every = "week",
    run = function()
        local boulder = this()
        if boulder["Pushes This Week"] + boulder["Best Card This Week"] >= boulder.Slope then
            boulder.Slope += 1
            boulder["Greatest Slope"] = math.max(boulder["Greatest Slope"], boulder.Slope)
        else
            boulder.Height, boulder.Slope = 0, 1
        end
        boulder["Pushes This Week"], boulder["Best Card This Week"] = 0, 0
    end,
}

-- Rule 2695.
switch { name = "Veblen Changed", type = "time", help = "When it was last transferred or devalued." }

local function take_veblen(buyer: Holder, paid: number, new_cost: number?)
    local cost, holding = this()["Veblen Cost"], owners("Veblen")[1]
    check(paid >= cost, `the Veblen Cost is {cost}`)
    check((new_cost or paid + 1) == paid + 1, `that fee sets the Veblen Cost to {paid + 1}`)
    this()["Veblen Cost"] = paid + 1
    if not holding or holding.owner == buyer then
        return
    end
    transfer(holding.owner, buyer, "Veblen")
    this()["Veblen Changed"] = now()
    if is(holding.owner, "player") and traits("Spendy") then
        grant(holding.owner, "Spendy", paid // 2)
    end
end

on {
    name = "after a fee",
    event = "deal made",
    own = true,
    run = function(deal)
        if deal.name == "The Veblen" then
            take_veblen(deal.actor, deal.x or 0, deal.count)
        elseif deal.name == "Pushing the Boulder" then
            local card = tonumber(deal.paid[1] and deal.paid[1].kind or "")
            push(deal.actor, if card and card < 10 then card else hold("it does not say which card is paid"))
        end
    end,
}

action {
    name = "devalue",
    help = "Halve the Veblen Cost, after a month in which it has not been transferred or devalued.",
    example = "I devalue the Veblen.",
    says = { "devalue the Veblen" },
    by = "player",
    act = function()
        local changed = this()["Veblen Changed"]
        if changed and now() <= add_months(changed, 1) then
            fail(`the Veblen was transferred or devalued within a month, at {date(changed)}`)
        end
        this()["Veblen Cost"], this()["Veblen Changed"] = math.ceil(this()["Veblen Cost"] / 2), now()
    end,
}

action {
    name = "create the Veblen",
    help = "Win, if the Veblen does not exist.",
    example = "I Create Something E Cannot Destroy.",
    says = { "create something (e|I) cannot destroy" },
    by = "player",
    act = function(player)
        check(#owners("Veblen") == 0, "the Veblen exists")
        allow(this(), "have its Veblen created", { within = WEEK })
        call("players.win", player, "by creating something e cannot destroy")
        grant(player, "Veblen")
    end,
}

on {
    name = "first Veblen",
    event = "install",
    applies = { "not", "$replaced" },
    does = { { "grant", "Agora", "Veblen" } },
}

standing {
    name = "one Veblen",
    watches = { "Veblen" },
    run = function(changes)
        local lost, agora = named("Lost and Found"), named("Agora")
        if count(lost, "Veblen") > 0 then
            transfer(lost, agora, "Veblen", count(lost, "Veblen"))
            this()["Veblen Changed"] = now()
        end
        -- The officer names its owner by granting it, or by loading a table.
        for _, change in changes do
            local is_new_owner = change.after > 0 and count(change.holder, "Veblen") > 0
            for _, holding in if is_new_owner then owners("Veblen") else {} do
                revoke(
                    holding.owner,
                    "Veblen",
                    holding.count - if holding.owner == change.holder then 1 else 0
                )
            end
        end
    end,
}

return {}
