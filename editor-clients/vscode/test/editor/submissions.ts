/** Short essays on one assignment, model-written, and a way to hand them in as Word files. */

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./code-server";

export const ESSAYS = [
  `Leave the Bell Alone

Every autumn someone asks for a later start, and every autumn it sounds like a gift. I think that our school should keep its first lesson at eight o'clock.

The first reason is that the afternoon belongs to us. Many students collect a younger brother or sister at half past three, and others work in shops until six. If school ended an hour later, those families would have to pay for childcare.

Also, an early start prepares us for work. Nurses, bakers and bus drivers all begin before eight. Everybody knows that people who get up early are more successful.

Some people argue that teenagers need more sleep. However, a later bell would only move bedtime. When we had late mornings during exams, most of my class stayed up an hour longer.

In conclusion, the school should keep its timetable, because it protects our afternoons and builds a habit that we will need.`,
  `Breakfast First

Most mornings I leave the house with a slice of toast in my hand. Schools should start at nine so that students have time to eat.

Hungry students cannot concentrate. In our class survey, eleven of twenty-eight said that they skip breakfast, and nine of them blamed the early bus. The same students said that they feel faint before lunch.

A calm morning also brings families together. My mother works evenings, so breakfast is the only meal that we could share.

For these reasons, I ask the school to give us that hour.`,
  `Let Us Choose

No two people wake up in the same way. In my opinion, older students should be allowed to choose between an early and a late timetable.

First, choice teaches responsibility. A student who picks her own hours cannot blame anyone else for being late. Colleges already work in this way, and we will be there in two years.

Second, two timetables would ease the crowds. The canteen has two hundred seats for nine hundred students, and the queue takes half of our break.

Critics say that this would need more teachers. But teachers could choose their hours too, and the number of lessons would stay the same.

To sum up, a choice would suit both the larks and the owls.`,
  `The Cost of an Hour

I believe that a later start is a good idea which our town cannot afford.

The main problem is transport. The same twelve buses take us to school and then go back for the primary children. If both schools began at nine, the council would need twice as many buses and drivers.

That money would be better spent on teaching. Our science books are older than we are, and the library closes two days a week.

Therefore we should wait until the town can pay for the change.`,
  `Lessons in Daylight

In December I walk to school under the street lamps. School should begin later in winter and earlier in summer.

Daylight makes people alert. Our biology teacher showed us that morning light tells the brain to stop making melatonin. Before sunrise, the body still thinks that it is night.

It might be said that two timetables would confuse parents. Yet we already change the clocks twice a year, and everyone copes within a week.

Overall, a school day that follows the sun would be healthier for all of us.`,
];

const WRITE = `
import json, sys, docx
for path, text in json.load(sys.stdin).items():
    title, *paragraphs = text.strip().split("\\n\\n")
    document = docx.Document()
    document.add_heading(title.removeprefix("# "), 1)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)
`;

export function handIn(folder: string, essays: Record<string, string>): void {
  mkdirSync(folder, { recursive: true });
  const input = JSON.stringify(essays);
  execFileSync(join(REPOSITORY, ".venv/bin/python"), ["-I", "-c", WRITE], { cwd: folder, input });
}
