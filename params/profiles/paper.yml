# The full size of the ICR study (its Table 6, ten repeats) and of HARE (100 users, four seeds).
version: 1
assess: true
icr: {repeats: 10, people: 200}
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 100}
