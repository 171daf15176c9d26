format: 1
name: decision-matrix
title: Decision matrix
help: Score each option on weighted criteria, and add the scores up.
rank: 90

marker: table

numbers:
  # Percentages that add up to something outside this range are not weights.
  weights_from: 75
  weights_to: 125
  # A table with a total further off than this many percent has not been understood.
  understood_within: 20
  # What `new` prints.
  options: 3
  weights: [40, 35, 25]

words:
  weight: [weight, weights, weighting, wt, importance, peso, pesos, ponderación, ponderação, gewicht, gewichtung, poids,
           pondération, weging, vikt, waga, вес, trọng số, bobot, 权重, 權重, 重み, 重要度, ウェイト, 가중치]
  weight_unit: [pt, pts, point, points, max, punkte, puntos, pontos, 分, 点]
  weighted: [weighted, wtd, contribution, ponderad*, ponderat*, pondéré*, gewichtet*, gewogen, взвеш*, 加权, 加權, 加重, 가중]
  total: [total, totals, totale, totaal, sum, overall, composite, final, gesamt*, summe, nutzwert, suma, soma, somme, итог*,
          tổng, 总分, 總分, 总计, 合计, 总得分, 综合, 合計, 総合, 총점, 합계]
  score: [score, scores, rating, raw, points, result, puntuación, puntaje, nota, note, pontuação, punkte, punktzahl,
          bewertung, ergebnis, punteggio, оценка, балл, điểm, 得分, 评分, 分数, スコア, 点数, 점수]
  unweighted: [unweighted, raw, simple, plain, ungewichtet*]
  average: [average, avg, mean, promedio, media, média, moyenne, durchschnitt, 平均]
  subtotal: [subtotal, sub-total, zwischensumme, 小计]
  passed_over: [notes, comment*, remark*, rationale, evidence, justification, delta, diff*, change, gap, rank*, status,
                winner, verdict, outcome, max*, threshold, target, improvement, gain, impact on, rang, "no", id]
  status: [status, outcome, verdict, decision, result, selected, chosen, estado, statut]
  # What a status says of its option.
  selected: [selected, chosen, winner, recommended, adopted, picked, seleccionad*, elegid*, gewählt, ausgewählt, retenu*,
             choisi*, escolhid*]
  rejected: [rejected, not, discarded, dropped, declined, eliminated, deferred, runner-up, fallback, rechazad*,
             descartad*, verworfen, abgelehnt, rejeté*, écarté*, nicht, "no", non]
  # The label of a line under the table that states the choice.
  choice: [decision, final decision, our decision, choice, our choice, final choice, chosen, chosen option,
           chosen approach, selected, selected option, selected approach, selection, winner, overall winner,
           recommendation, final recommendation, recommended, recommended option, recommended approach, verdict,
           entscheidung, decisión, decisão, décision]
  # Under a table, a total with one of these is not the table's own.
  other_total: [previous, prior, last, old, original, initial, baseline, before, after, adjusted, bonus, penalty, expected,
                projected, potential, possible, estimated, required, passing, pass, min*, goal, normali*, rounded]
  # These are compared without small words such as `the`, `is`, `score` and `total`.
  lowest_wins: [lower better, lowest better, low better, low good, lowest best, lower best, lowest wins, lower wins,
                low wins, smaller better, smallest wins, smallest best, less better, fewer better, higher worse, 1 best,
                lower preferred, lowest preferred, lower more favourable, lower more favorable, lowest winner,
                niedriger ist besser, weniger ist besser, kleiner ist besser, menor es mejor, menor é melhor,
                plus bas est meilleur, меньше лучше, 越低越好, 越小越好, 低いほど良い, 小さいほど良い, 낮을수록 좋*]
  highest_wins: [higher better, highest better, high better, highest best, higher best, highest wins, higher wins,
                 1 worst, 5 best, 10 best, inverted, inverse, reversed, höher ist besser, mayor es mejor, maior é melhor,
                 越高越好, 高いほど良い]
  ranks: [rank, ranks, rang, ränge]
  ranking: [ranked, ranking, rankings]
  holds_ranks: [are ranks, are rankings, holds ranks, hold ranks, shows ranks, show ranks, is a rank, of ranks]
  rank_sum: [rank sum, rank total, sum of ranks, total of ranks]

extension: {fixed_phases: true, percentages: [weights]}
