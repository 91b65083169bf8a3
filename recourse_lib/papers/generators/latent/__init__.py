"""Generators that search the latent space of an autoencoder. Only `gradients` imports JAX, and only when used."""
