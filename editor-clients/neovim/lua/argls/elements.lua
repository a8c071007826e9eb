-- The elements: each one's name in settings, its token type, and its colour.
-- A colour is its 24-bit value, its number in a 256-colour terminal, and a pale shade there if
-- there is one.
local GREY = { light = { 0x57606a, 241, 254 }, dark = { 0x9aa0a6, 247 } }

return {
  {
    name = "claim",
    token = "claim",
    colour = { light = { 0xc2372b, 124, 224 }, dark = { 0xff8a7a, 210 } },
  },
  {
    name = "data",
    token = "data",
    colour = { light = { 0x1769aa, 25, 189 }, dark = { 0x6cb6ff, 75 } },
  },
  {
    name = "counter_claim",
    token = "counterClaim",
    colour = { light = { 0x8a3fb8, 91, 225 }, dark = { 0xd2a0f5, 183 } },
  },
  {
    name = "counter_data",
    token = "counterData",
    colour = { light = { 0x9a6700, 94, 230 }, dark = { 0xe8b84f, 221 } },
  },
  {
    name = "rebuttal",
    token = "rebuttal",
    colour = { light = { 0x177a48, 22, 194 }, dark = { 0x5fd39a, 78 } },
  },
  {
    name = "rebuttal_data",
    token = "rebuttalData",
    colour = { light = { 0x0b7f8a, 30, 195 }, dark = { 0x56d0dc, 80 } },
  },
  { name = "lead", token = "lead", colour = GREY, muted = true },
  { name = "conclusion", token = "conclusion", colour = GREY, muted = true },
}
