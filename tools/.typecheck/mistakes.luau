--!strict
-- Tests the checker. With --events it must fault the lines marked "wrong" and no other; without, none.

emit("won", { winner = this(), how = "by luck" })
emit("won", { winner = this() }) -- wrong
emit("won", { winner = this(), how = 7 }) -- wrong
emit("an event of one's own", { anything = true })

local _kind: string = emit("rule change", { instrument = this(), change = "enact" })[1]
local _count: number = emit("rule change", { instrument = this(), change = "enact" })[1] -- wrong

on {
    name = "fields",
    event = "won",
    run = function(win)
        say(win.how)
        say(win.why) -- wrong
        grant(win.winner, "Coin", win.how) -- wrong
    end,
}

local function seven(): number
    return 7
end

on { name = "answer", event = "staged", run = seven } -- wrong
on { name = "own", event = "an event of one's own", run = seven }
