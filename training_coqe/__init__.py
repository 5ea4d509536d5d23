"""Training: recipes, features, the Accelerate loop, the gate and the model card."""
