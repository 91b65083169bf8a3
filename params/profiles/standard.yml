# The default: the papers' sizes, with fewer ICR repeats.
version: 1
assess: true
icr: {repeats: 5, people: 200}
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 100}
