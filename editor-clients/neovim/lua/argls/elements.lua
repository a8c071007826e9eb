-- The elements: each one's name in settings, its token type, and its look in a 256-colour terminal,
-- which is a colour on a light page, a pale shade behind it there, and a colour on a dark page.
-- The 24-bit colours come from the server.
return {
  { name = "claim", token = "claim", cterm = { 124, 224, 210 } },
  { name = "data", token = "data", cterm = { 25, 189, 75 } },
  { name = "counter_claim", token = "counterClaim", cterm = { 91, 225, 183 } },
  { name = "counter_data", token = "counterData", cterm = { 94, 230, 221 } },
  { name = "rebuttal", token = "rebuttal", cterm = { 22, 194, 78 } },
  { name = "rebuttal_data", token = "rebuttalData", cterm = { 30, 195, 80 } },
  { name = "lead", token = "lead", cterm = { 241, 254, 247 }, muted = true },
  { name = "conclusion", token = "conclusion", cterm = { 241, 254, 247 }, muted = true },
}
